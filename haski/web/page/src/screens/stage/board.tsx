// A board that moves: it can be zoomed, panned, explored in words, and drawn on.

import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Text } from "../../runtime/texts";
import type { BoardView, Drawing, Reveal } from "../../views";
import { announce } from "../kit/announce";
import { type AnyAction, Button, run } from "../kit/button";
import { useClient } from "../kit/client";
import { reducedMotion } from "../kit/looks";
import { Menu } from "../kit/menu";
import { Words } from "../kit/words";
import { type Camera, type Point, useCamera } from "./camera";
import { type Pen, useGestures } from "./gestures";
import { useLatest } from "./latest";
import { Robot, UNITS, useParts } from "./markup";
import { savePicture } from "./save-picture";
import "./board.css";

const [FAR, NEAR, LEAST_ROBOT, LEGIBLE] = [11, 24, 16, 50]; // pixels of a field
const ZOOM = 1.6;
const NEAR_STEP = 4; // fields, so that a little panning asks for nothing new
const ARROWS: Record<string, Point> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowRight: { x: 1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
};

/** What the world editor does on the board. The arrows are then its own, and move its frame. */
export interface Editing {
  pen: Pen;
  hover(place: Point | null): void;
  frame: number;
  help: string; // for a mouse or a finger. The caption tells the keys
  marks: ComponentChildren;
}

interface Props {
  drawing: Drawing;
  name: string; // for a saved picture
  caption: string | null;
  tools?: AnyAction[];
  switches?: AnyAction[];
  reveal: Pick<Reveal, "number" | "field">;
  /** By a tap, or by Enter. */
  onChoose?: (field: number) => void;
  onFocus?: () => void;
  editing?: Editing;
}

export function Board(props: Props) {
  const { drawing, name, caption, tools = [], switches = [], reveal, onChoose, onFocus, editing } = props;
  const client = useClient();
  const view = client.state.reply?.view.board as BoardView;
  const [box, about] = [useRef<HTMLDivElement>(null), useId()];
  const camera = useCamera(box, drawing.columns, drawing.rows);
  const { below, above } = useParts(drawing);
  const [explored, explore] = useExploring(drawing);
  const [byKeys, setByKeys] = useState(false);
  const robot = drawing.figures[0]?.pose ?? { x: 0, y: 0 };
  const framed = editing?.frame ?? (explored?.framed ? explored.field : null);

  useLook(view, camera);
  useStepsAnnounced(editing ? null : view.step);
  useEffect(() => void (reveal.field !== null && camera.follow(reveal.field)), [reveal.number, reveal.field]);
  useEffect(() => void (framed !== null && camera.follow(framed)), [framed]);

  const gestures = useGestures(camera, {
    pen: editing?.pen,
    tap(place) {
      const field = camera.fieldAt(place);
      explore(field === explored?.field && explored.framed ? null : field, true);
      if (field !== null) onChoose?.(field);
    },
    hover(place) {
      const field = place && camera.fieldAt(place);
      if (editing) editing.hover(place);
      else if (field !== (explored?.field ?? null) && !explored?.framed) explore(field, false);
    },
  });

  // What was framed or moved last is what one wants to see closer.
  const zoom = (factor: number) => () => {
    const field = framed ?? reveal.field ?? camera.fieldAt(robot);
    camera.zoomBy(factor);
    if (factor > 1 && field !== null) camera.follow(field);
    else if (!camera.isZoomed && document.activeElement?.closest(".board-tools")) box.current?.focus(); // the button goes
  };
  const { isZoomed } = camera;
  const zooms: (AnyAction & { keys: string[] })[] = [
    { label: Text("Zoom in"), icon: "zoom in", keys: ["Z"], run: zoom(ZOOM), enabled: camera.canZoomIn },
    { label: Text("Zoom out"), icon: "zoom out", keys: ["X"], run: zoom(1 / ZOOM), enabled: isZoomed },
    { label: Text("Show the whole world"), icon: "fit", keys: ["0"], run: zoom(0), enabled: isZoomed },
  ];
  const save = { label: Text("Save a picture"), icon: "take", run: () => savePicture(client, drawing, name) };

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, zooming] = [ARROWS[event.key], zooms.find(({ keys }) => keys[0] === event.key.toUpperCase())];
    if (zooming) run(client, zooming);
    else if (editing) return;
    else if (arrow && !event.shiftKey) {
      explore(framed === null ? (reveal.field ?? camera.fieldAt(robot) ?? 0) : camera.fieldBeside(framed, arrow), true);
    } else if (event.key === "Enter" && framed !== null) onChoose?.(framed);
    else if (event.key === "Escape" && framed !== null) explore(null, false);
    else return;
    event.preventDefault();
  }

  const { x, y, width, height } = camera.sight;
  const layer = {
    class: camera.cell < FAR ? "drawing far" : "drawing",
    viewBox: [x, y, width, height].map((fields) => (UNITS * fields).toFixed(1)).join(" "),
    style: { "--pixel": `${UNITS / camera.cell}px`, "--legible": Math.max(1, LEGIBLE / camera.cell) },
  };
  const keysHelp = editing ? caption : Text("The arrow keys go from field to field. Z and X zoom. Space plays.");
  const frame = framed !== null && camera.middleOf(framed);
  return (
    <div class="board">
      <div
        ref={box}
        class={`board-world ${editing ? "editing" : ""} ${isZoomed ? "zoomed" : ""}`}
        role="application"
        aria-label={Text("Board")}
        aria-describedby={about}
        tabIndex={0}
        data-plain-keys
        onFocus={onFocus}
        onKeyUp={() => setByKeys(true)}
        onPointerDownCapture={() => setByKeys(false)}
        onBlur={() => {
          setByKeys(false);
          if (explored?.framed) explore(null, false);
        }}
        onKeyDown={onKeyDown}
        {...gestures}
      >
        <svg {...layer} aria-hidden="true">
          {below}
        </svg>
        <svg {...layer} aria-hidden="true">
          <g dangerouslySetInnerHTML={{ __html: drawing.figures.map(({ trail }) => trail).join("") }} />
          {drawing.figures.map((figure, number) => (
            <Robot key={number} figure={figure} least={LEAST_ROBOT / camera.cell} />
          ))}
          <g>{above}</g>
          {editing?.marks}
          {frame && (
            <rect
              class="board-frame"
              x={UNITS * frame.x - 45}
              y={UNITS * frame.y - 45}
              width="90"
              height="90"
              rx="12"
            />
          )}
        </svg>
      </div>
      <p id={about} hidden>
        {view.description} {keysHelp}
      </p>
      <div class="board-tools">
        <Menu label={Text("More for the board")} groups={[tools, [...switches, ...view.switches], zooms, [save]]} />
        {[...tools, ...switches, ...zooms.filter((zoom, number) => isZoomed || (!number && zoom.enabled))].map(
          (tool) => (
            <Button key={tool.icon} action={tool} kind="quiet" shows="icon" switch={switches.includes(tool)} />
          ),
        )}
      </div>
      <p class={explored ? "board-caption explored" : "board-caption"}>
        <Words text={(!editing && explored && view.field) || (byKeys ? keysHelp : (editing?.help ?? caption)) || ""} />
      </p>
    </div>
  );
}

/** The field that is told in words. One that was chosen is framed and announced, and one under the mouse is not. */
function useExploring({ columns, rows }: Drawing) {
  const client = useClient();
  const [explored, setExplored] = useState<{ field: number; framed: boolean } | null>(null);
  const ask = useLatest(async ({ field, framed }: { field: number | null; framed: boolean }) => {
    const words = await client.send({ do: "explore", field });
    if (framed && words) announce(words);
  });
  useEffect(() => setExplored(null), [columns, rows]);
  const explore = (field: number | null, framed: boolean) => {
    setExplored(field === null ? null : { field, framed });
    if (client.state.python === "ready") ask({ field, framed });
  };
  return [explored, explore] as const;
}

/** Tells Python how the board is looked at, whenever it has that wrong. */
function useLook(view: BoardView, camera: Camera) {
  const client = useClient();
  const { x, y, width, height } = camera.sight;
  const before = (place: number) => Math.max(0, Math.floor(place / NEAR_STEP) * NEAR_STEP);
  const area: BoardView["near"] = [before(x), before(y), before(x + width) + NEAR_STEP, before(y + height) + NEAR_STEP];
  const wanted = { near: view.is_large && camera.cell >= NEAR ? area : null, glides: !reducedMotion() };
  const tell = useLatest((look: typeof wanted) => client.send({ do: "look", ...look }));
  const [is, should] = [`${view.near} ${view.glides}`, `${wanted.near} ${wanted.glides}`];
  useEffect(() => void (is !== should && tell(wanted)), [is, should]);
}

/** An edit changes the words too, but is no step. */
function useStepsAnnounced(step: string | null) {
  const text = useClient().state.reply?.view.writing?.text;
  const last = useRef({ step, text });
  useLayoutEffect(() => {
    if (step && step !== last.current.step && text === last.current.text) announce(step);
    last.current = { step, text };
  }, [step, text]);
}
