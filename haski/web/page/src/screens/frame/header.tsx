import { useLayoutEffect, useState } from "preact/hooks";
import { Text } from "../../runtime/texts";
import type { CoursePosition } from "../../views";
import { useLesson } from "../classroom/lesson";
import { leaveAction, whereTheWorkIs } from "../classroom/strip";
import { Button } from "../kit/button";
import { useAction, useActions, useClientState } from "../kit/client";
import { chooseLooks, TEXT_SIZES, useLooks } from "../kit/looks";
import { Mascot } from "../kit/mascot";
import { Menu } from "../kit/menu";
import { Help } from "./help";
import { LanguageMenu } from "./languages";
import { Share } from "./share";
import "./header.css";

export function Header() {
  const { python, reply, writing } = useClientState();
  const [place, lesson, leave] = [reply?.view.course?.place, useLesson(), useActions("leave")];
  return (
    <header class="header row">
      <span class="brand row" translate={false}>
        <Mascot mood={python === "starting" ? "busy" : "calm"} />
        <span>Haski</span>
      </span>
      <nav class="row" aria-label={Text("Pages")}>
        {place ? <AmongTasks place={place} /> : <Places />}
      </nav>
      <span class="waking muted" role="status">
        {python === "starting" && Text("Your robot is waking up…")}
      </span>
      {writing && <Share />}
      <HelpButton />
      <LooksMenu />
      <LanguageMenu />
      <Menu
        label={Text("My work")}
        icon="folder"
        shows="both"
        class="shrinks"
        note={lesson ? whereTheWorkIs(lesson) : reply?.view.keeping.text}
        groups={[useActions("take-along", "open-zip"), lesson ? [leaveAction()] : leave]}
      />
    </header>
  );
}

function Places() {
  const view = useClientState().reply?.view;
  const here = view?.mazes ? "mazes" : view?.course?.kind === "playground" ? "playground" : "all-tasks";
  return useActions("all-tasks", "playground", "mazes").map((action) => (
    <Button key={action.name} action={{ ...action, on: action.name === here }} kind="quiet" class="shrinks" switch />
  ));
}

function AmongTasks({ place: { number, tasks, solved, is_solved } }: { place: CoursePosition }) {
  const [all, before, after] = [useAction("all-tasks"), useAction("task-before"), useAction("task-after")];
  if (tasks === 1) return <Places />;
  return (
    <>
      <Button action={all} kind="quiet" class="shrinks" />
      <Button action={before} kind="quiet" shows="icon" />
      <span class={is_solved ? "place solved" : "place"}>
        <span class="long">{Text("Task {number} of {all}", { number, all: tasks })}</span>
        <span class="short" aria-hidden="true">
          {number}
        </span>
      </span>
      <Button action={after} kind="quiet" shows="icon" />
      <Progress solved={solved} tasks={tasks} />
    </>
  );
}

export function Progress({ solved, tasks }: { solved: number; tasks: number }) {
  return (
    <span class="progress row">
      <span class="track">
        <span style={{ width: `${(100 * solved) / tasks}%` }} />
      </span>
      {Text("{solved} of {all} solved", { solved, all: tasks })}
    </span>
  );
}

function HelpButton() {
  const [open, setOpen] = useState(false);
  useLayoutEffect(() => {
    addEventListener("keydown", (event) => {
      if (event.key !== "F1" || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      setOpen(true);
    });
  }, []);
  return (
    <>
      <Button
        action={{ label: Text("Help"), icon: "help", keys: ["F1"], run: () => setOpen(true) }}
        kind="quiet"
        class="shrinks"
      />
      {open && <Help onClose={() => setOpen(false)} />}
    </>
  );
}

function LooksMenu() {
  const looks = useLooks();
  const themes = (["light", "dark"] as const).map((theme) => ({
    label: theme === "light" ? Text("Light") : Text("Dark"),
    on: theme === looks.theme,
    run: () => chooseLooks("theme", theme),
  }));
  const sizes = TEXT_SIZES.map((textSize) => ({
    label: Text("Text size {percent}%", { percent: textSize }),
    on: textSize === looks.textSize,
    run: () => chooseLooks("textSize", textSize),
  }));
  return <Menu label={Text("Colours and text size")} icon="theme" groups={[themes, sizes]} />;
}
