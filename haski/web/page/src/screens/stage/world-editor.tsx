// The world editor's tools, and what they do on the board. Python knows what a stroke means.

import { useEffect, useRef, useState } from "preact/hooks";
import type { ToolTarget, WorldEditorView } from "../../views";
import { announce } from "../kit/announce";
import { Button } from "../kit/button";
import { useClient } from "../kit/client";
import type { Editing } from "./board";
import type { Point } from "./camera";
import { useLatest } from "./latest";
import { UNITS } from "./markup";
import "./world-editor.css";

const FINEST = 0.2; // of a field, between two places of a drag
const MOST_WAITING = 12; // places. Beyond that, the stroke goes straight to where the hand is

export function useEditing(editor: WorldEditorView | null, columns: number): Editing | undefined {
  const client = useClient();
  const [target, setTarget] = useState<ToolTarget | null>(null);
  const last = useRef<Point>({ x: 0, y: 0 });
  const waiting = useRef(0);
  const hover = useLatest(async (place: Point | null) => {
    setTarget(place && client.state.python === "ready" ? await client.send({ do: "target", ...place }) : null);
  });
  useFrameAnnounced(editor);

  if (!editor || editor.trouble) return undefined;
  async function dragTo(place: Point) {
    last.current = place;
    waiting.current++;
    await client.send({ do: "drag", ...place });
    waiting.current--;
  }
  const pen: Editing["pen"] = {
    press(place, removing) {
      last.current = place;
      hover(null);
      void client.send({ do: "press", ...place, removing });
    },
    drag(place) {
      const isFar = Math.hypot(place.x - last.current.x, place.y - last.current.y) >= FINEST;
      if (isFar && waiting.current < MOST_WAITING) void dragTo(place);
    },
    release(place) {
      if (place !== last.current) void dragTo(place);
      void client.send({ do: "release", ...place });
    },
  };
  const marks = target && <Aim target={target} columns={columns} />;
  return { pen, hover, frame: editor.cursor, help: editor.help, marks };
}

/** What a click would change. */
function Aim({ target: { wall, is_standing, field }, columns }: { target: ToolTarget; columns: number }) {
  const at = wall?.[1] ?? field;
  if (at === null) return null;
  const corner = `M${UNITS * (at % columns)} ${UNITS * Math.floor(at / columns)}`;
  if (!wall) return <path class="aim-field" d={`${corner}h${UNITS}v${UNITS}h-${UNITS}z`} />;
  const along = wall[1] - wall[0] === columns ? "h" : "v";
  return <path class={is_standing ? "aim-wall standing" : "aim-wall"} d={`${corner}${along}${UNITS}`} />;
}

/** Whatever changes on the framed field, and each field that the frame comes to. */
function useFrameAnnounced(editor: WorldEditorView | null) {
  const words = useClient().state.reply?.view.board?.field;
  useEffect(() => {
    if (editor && words && document.activeElement?.closest(".stage")) announce(words);
  }, [words]);
}

export function DrawingTools({ editor }: { editor: WorldEditorView }) {
  return (
    <div class="drawing-tools">
      <div class="drawing-kit">
        {editor.tools.map((tool) => (
          <Button key={tool.name} action={tool} shows="stacked" switch />
        ))}
        {editor.whole_world.map((action) => (
          <Button key={action.name} action={action} kind="quiet" shows="stacked" />
        ))}
      </div>
      <div class="drawing-field">
        <b>{editor.cursor_label}</b>
        {editor.amounts.map((action) => (
          <Button key={action.name} action={action} />
        ))}
        {editor.take_away.enabled && <Button action={editor.take_away} switch />}
      </div>
    </div>
  );
}
