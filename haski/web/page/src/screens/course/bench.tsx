// Where one works: a task if there is one, the editor and the stage. On a phone the first two take turns.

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

export function Bench({ bench, task }: { bench: WorkbenchView; task?: TaskView }) {
  const [reading, setReading] = useState(Boolean(task));
  const [versions, pointed] = [Boolean(task?.versions), Boolean(bench.marks.pointed)];
  useLayoutEffect(() => (versions ? enterVersions() : undefined), [versions]);
  useLayoutEffect(() => (pointed ? setReading(false) : undefined), [pointed]);
  // The board is out of sight behind a phone's keyboard.
  useLayoutEffect(() => {
    if (bench.playback.tick && document.documentElement.hasAttribute("data-keyboard")) {
      (document.activeElement as HTMLElement).blur();
    }
  }, [bench.playback.tick]);

  function enterVersions() {
    setReading(true);
    return () => setReading(false);
  }

  const write = () => setReading(false);
  return (
    <div class={`bench ${task ? "with-task" : "alone"} ${reading ? "reading" : "writing"}`}>
      {task ? (
        <div class="column">
          <div class="turns row">
            <Button action={{ label: Text("Task"), icon: "book", on: reading, run: () => setReading(true) }} switch />
            <Button action={{ label: Text("Program"), icon: "code", on: !reading, run: write }} switch />
          </div>
          <TaskPanel task={task} onWrite={write} />
          <Verdict verdict={task.verdict} onShow={write} />
          <Button action={task.check} kind={task.verdict ? "plain" : "good"} class="check" />
        </div>
      ) : (
        <h1 class="unseen">{Text("Playground")}</h1>
      )}
      <EditorPanel bench={bench} task={task} />
      <div class="column">
        <section class="stage-panel panel" aria-label={Text("The board")}>
          {task?.worlds && <Worlds worlds={task.worlds} />}
          <Stage bench={bench} />
        </section>
        <div class="transport-place">
          <Transport playback={bench.playback} />
        </div>
      </div>
    </div>
  );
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
