// Where one works: a task if there is one, the editor and the stage. On a small screen they take turns.

import { useLayoutEffect, useState } from "preact/hooks";
import { Text } from "../../runtime/texts";
import type { TaskView, WorkbenchView, WorldsView } from "../../views";
import { EditorPanel } from "../editor/editor-panel";
import { Button } from "../kit/button";
import { Stage } from "../stage/stage";
import { Transport } from "../stage/transport";
import { TaskPanel } from "./task-panel";
import { Verdict } from "./verdict";
import "./bench.css";

type Turn = "reading" | "writing" | "watching";

export function Bench({ bench, task }: { bench: WorkbenchView; task?: TaskView }) {
  const [turn, setTurn] = useTurn(bench, task);
  const write = () => setTurn("writing");
  const turnTo = (to: Turn, label: string, icon: string) => (
    <Button action={{ label, icon, on: turn === to, run: () => setTurn(to) }} switch />
  );
  return (
    <div class={`bench ${task ? "with-task" : "alone"} ${turn}`}>
      <div class="turns row">
        {task && turnTo("reading", Text("Task"), "book")}
        {turnTo("writing", Text("Program"), "code")}
        {turnTo("watching", Text("World"), "robot")}
      </div>
      <h1 class="unseen">{task?.statement.title ?? Text("Playground")}</h1>
      {task && (
        <div class="column">
          <TaskPanel task={task} onWrite={write} />
          <Verdict verdict={task.verdict} />
          <Button action={task.check} kind={task.verdict ? "plain" : "good"} class="check" />
        </div>
      )}
      <EditorPanel bench={bench} task={task} onWrite={write} />
      <div class="column">
        <section class="stage-panel panel" aria-label={Text("The board")}>
          {task?.worlds && <Worlds worlds={task.worlds} />}
          <Stage bench={bench} />
        </section>
        <div class="transport-place" onClickCapture={putKeyboardAway}>
          <Transport playback={bench.playback} />
        </div>
      </div>
    </div>
  );
}

/** It follows what happens, and can be chosen. */
function useTurn(bench: WorkbenchView, task: TaskView | undefined) {
  const [turn, setTurn] = useState<Turn>(task ? "reading" : "writing");
  const useFollowing = (cause: unknown, to: Turn) => useLayoutEffect(() => void (cause && setTurn(to)), [cause]);
  const playing = bench.playback.buttons.some(({ icon }) => icon === "pause");
  useFollowing(playing || bench.playback.tick, "watching");
  useFollowing(Boolean(bench.world_editor), "watching");
  useFollowing(task?.verdict?.text, "watching");
  useFollowing(Boolean(task?.versions), "reading");
  useFollowing(task?.statement.hints.length, "reading");
  return [turn, setTurn] as const;
}

/** It would hide the run. */
function putKeyboardAway() {
  if (document.documentElement.hasAttribute("data-keyboard")) (document.activeElement as HTMLElement).blur();
}

function Worlds({ worlds: { label, failing, buttons } }: { worlds: WorldsView }) {
  const [before, after, another] = buttons;
  return (
    <div class={failing ? "worlds row failing" : "worlds row"}>
      <strong aria-live="polite">{label}</strong>
      <Button action={before} kind="quiet" shows="icon" />
      <Button action={after} kind="quiet" shows="icon" />
      <Button action={another} kind="quiet" />
    </div>
  );
}
