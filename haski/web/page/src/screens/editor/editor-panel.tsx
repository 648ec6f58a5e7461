// The tabs and tools, the text, what there is to say about it, and the palette.

import { Text } from "../../runtime/texts";
import type { TaskView, WorkbenchView } from "../../views";
import { Button } from "../kit/button";
import { useActions } from "../kit/client";
import { Menu } from "../kit/menu";
import { CodeEditor } from "./code-editor";
import { Notes } from "./notes";
import { Palette, Signs } from "./palette";
import "./editor-panel.css";

/** A click on a button leaves the keys, and the on-screen keyboard, with the text. */
const keepFocus = (event: MouseEvent) => (event.target as Element).closest("button") && event.preventDefault();

interface Props {
  bench: WorkbenchView;
  task: TaskView | undefined;
  /** The text has got the focus. */
  onWrite: () => void;
}

export function EditorPanel({ bench, task, onWrite }: Props) {
  const groups = [
    useActions("tidy-up", "comment", "breakpoint", "palette"),
    useActions("back-to-what-worked", "versions", "start-again"),
    useActions("open", "new-program", "new-world", "add-program", "add-file", "close-program"),
    useActions("download", "make-task"),
  ];
  const [tidy, , undo, redo] = bench.tools;
  return (
    <section class="editor-panel panel" aria-label={Text("The editor")} onMouseDownCapture={keepFocus}>
      <div class="editor-head row">
        <div class="tabs row">
          {bench.tabs.map(({ action, robot }) => (
            <span key={action.name} style={{ "--robot": robot === null ? "var(--wall)" : `var(--robot-${robot % 6})` }}>
              <Button action={{ ...action, icon: robot === null ? "wall" : "robot", tip: "" }} kind="quiet" switch />
            </span>
          ))}
        </div>
        <Button action={tidy} kind="quiet" shows="icon" class="tidy" />
        <Button action={undo} kind="quiet" shows="icon" />
        <Button action={redo} kind="quiet" shows="icon" />
        <Menu label={Text("More")} groups={groups} />
      </div>
      <div class="editor-body">
        <div class="editor-text">
          <CodeEditor bench={bench} onFocus={onWrite} />
          <Notes bench={bench} back={task?.back} />
        </div>
        {bench.palette && <Palette palette={bench.palette} />}
      </div>
      <Signs />
    </section>
  );
}
