import { useRef, useState } from "preact/hooks";
import { Text } from "../../runtime/texts";
import type { WorkbenchView } from "../../views";
import { Button } from "../kit/button";
import { useAction, useClient } from "../kit/client";
import { Board } from "./board";
import { useSize } from "./camera";
import { Lamps, Memory } from "./panels";
import { DrawingTools, useEditing } from "./world-editor";
import "./stage.css";

const [ROOMY, FOR_RECURSION] = [450, 340]; // pixels of height, from which the memory shows unasked

/** The board, with the watched robot's panels or the world editor's tools. */
export function Stage({ bench }: { bench: WorkbenchView }) {
  const client = useClient();
  const { scene, world_editor: editor, lamps, memory } = bench;
  const box = useRef<HTMLDivElement>(null);
  const { height } = useSize(box);
  const [draw, nextRobot] = [useAction("draw-the-world"), useAction("next-robot")];
  const [wantsMemory, setWantsMemory] = useState<boolean | null>(null);
  const showsMemory = wantsMemory ?? height >= (memory?.roomy ? FOR_RECURSION : ROOMY);
  const editing = useEditing(editor, scene.columns);
  const mode = (label: string, icon: string, on: boolean) => (
    <Button
      action={{ label, icon, on, keys: draw?.keys, run: () => on || client.act("draw-the-world") }}
      kind="quiet"
      switch
    />
  );
  const switchMemory = {
    label: Text("Memory"),
    icon: "stack",
    on: showsMemory,
    run: () => setWantsMemory(!showsMemory),
  };
  return (
    <div class="stage" ref={box}>
      {draw && (
        <div class="stage-modes">
          {mode(Text("Draw the world"), "pencil", draw.on)}
          {mode(Text("Watch the run"), "play", !draw.on)}
        </div>
      )}
      <Board
        drawing={scene}
        name="world"
        caption={editor ? (editor.trouble ?? editor.caption) : bench.caption}
        tools={editor?.history ?? (nextRobot?.enabled ? [{ ...nextRobot, icon: "robot" }] : [])}
        switches={memory && !editor ? [switchMemory, ...bench.board_tools] : bench.board_tools}
        reveal={bench.reveal}
        editing={editing}
        onChoose={(field) => client.send({ do: "watch", field })}
        onFocus={() => client.send({ do: "focus", typing: false })}
      />
      {editor ? (
        <DrawingTools editor={editor} />
      ) : (
        <div class="stage-panels">
          {lamps.length > 0 && <Lamps lamps={lamps} />}
          {memory && showsMemory && <Memory memory={memory} />}
        </div>
      )}
    </div>
  );
}
