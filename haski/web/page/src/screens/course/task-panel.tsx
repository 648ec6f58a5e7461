// What a task asks, with its hints. Earlier versions take its place.

import { useLayoutEffect, useRef } from "preact/hooks";
import { built } from "../../runtime/built";
import { Text } from "../../runtime/texts";
import type { StatementView, TaskView } from "../../views";
import { announce } from "../kit/announce";
import { Button } from "../kit/button";
import { useClientState } from "../kit/client";
import { Icon } from "../kit/icons";
import { reducedMotion } from "../kit/looks";
import { Words } from "../kit/words";
import { Picture } from "../stage/picture";
import { Prose } from "./prose";
import { Versions } from "./versions";
import "./task-panel.css";

export function TaskPanel({ task, onWrite }: { task: TaskView; onWrite: () => void }) {
  const { statement, versions, hint, earlier } = task;
  const shown = versions ? Text("Earlier versions") : Text("The task");
  return (
    <div class="task-panel panel">
      <section class="task-text" tabIndex={0} aria-label={shown} key={shown}>
        <h1>{statement.title}</h1>
        {versions ? <Versions versions={versions} /> : <Statement statement={statement} />}
      </section>
      <div class="task-tools row">
        {versions ? (
          <Button action={earlier && { ...earlier, label: Text("Back to the task"), icon: "left" }} />
        ) : (
          <>
            <Button action={hint && { ...hint, icon: "bulb" }} class="hint-button" switch={hint?.on} />
            <Button action={earlier} kind="quiet" class="earlier" />
            <Button action={{ label: Text("Write it"), icon: "pencil", run: onWrite }} kind="primary" class="write" />
          </>
        )}
      </div>
    </div>
  );
}

function Statement({ statement: { hints, demands, goal, unseen_goal, hand_in } }: { statement: StatementView }) {
  const html = built.statements[useClientState().reply?.view.route ?? ""];
  const pictured = goal && !goal.is_bare;
  return (
    <>
      <Prose html={html?.statement ?? ""} />
      <div class="counts">
        <h2>{Text("What counts")}</h2>
        {pictured && (
          <div class="goal">
            <Picture scene={goal} label={Text("The goal")} />
          </div>
        )}
        <ul>
          {[...unseen_goal, ...demands].map((text) => (
            <li key={text}>
              <Words text={text} />
            </li>
          ))}
          {hand_in && !built.classroom && <li>{Text("To hand in your work, open My work and take it along.")}</li>}
        </ul>
      </div>
      {hints.map(([heading], number) => (
        <Hint key={heading} heading={heading} html={html?.hints[number] ?? ""} />
      ))}
    </>
  );
}

function Hint({ heading, html }: { heading: string; html: string }) {
  const hint = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const top = (hint.current?.offsetTop ?? 0) - 8;
    hint.current?.parentElement?.scrollTo({ top, behavior: reducedMotion() ? "auto" : "smooth" });
    announce(`${heading}: ${hint.current?.lastChild?.textContent}`);
  }, []);
  return (
    <div class="hint" ref={hint}>
      <h2 class="row">
        <Icon name="bulb" />
        {heading}
      </h2>
      <Prose html={html} />
    </div>
  );
}
