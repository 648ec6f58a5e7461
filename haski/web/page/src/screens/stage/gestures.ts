// A mouse, a pen or fingers on the board. One of them draws if there is a pen, and pans if not; two pan and zoom.

import { useRef } from "preact/hooks";
import type { Camera, Point } from "./camera";

/** It gets places. */
export interface Pen {
  press(place: Point, removing: boolean): void;
  drag(place: Point): void;
  release(place: Point): void;
}

interface Uses {
  pen?: Pen;
  tap(place: Point): void;
  hover(place: Point | null): void;
}

/** With where it began. */
interface Gesture {
  doing: "waiting" | "drawing" | "panning";
  pixel: Point;
  place: Point;
  button: number;
}

const NOWHERE = { x: 0, y: 0 };
const SLACK = 6; // pixels that a tap may move
const [MIDDLE, RIGHT] = [1, 2]; // buttons of a mouse

const pixelOf = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX, y: clientY });
const distance = (one: Point, other: Point) => Math.hypot(one.x - other.x, one.y - other.y);
const between = (one: Point, other: Point): Point => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });

export function useGestures(camera: Camera, { pen, tap, hover }: Uses) {
  const pointers = useRef(new Map<number, Point>()).current;
  // Nothing is drawn until it moves or lets go, since a second finger may follow.
  const now = useRef<Gesture>({ doing: "waiting", pixel: NOWHERE, place: NOWHERE, button: 0 }).current;

  function endStroke(place: Point) {
    if (now.doing === "drawing") pen?.release(place);
    now.doing = "panning";
  }

  function beginStroke() {
    now.doing = pen && now.button !== MIDDLE ? "drawing" : "panning";
    if (now.doing === "drawing") pen?.press(now.place, now.button === RIGHT);
  }

  function letGo(event: PointerEvent) {
    const pixel = pointers.get(event.pointerId);
    if (!pixel) return;
    pointers.delete(event.pointerId);
    if (now.doing !== "waiting") return endStroke(camera.placeAt(pixel));
    if (event.type !== "pointerup") return;
    if (pen) beginStroke();
    else if (!now.button) tap(now.place);
    endStroke(now.place);
  }

  return {
    onPointerDown(event: PointerEvent) {
      if (event.button === RIGHT && !pen) return;
      if (event.isPrimary) pointers.clear();
      (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
      const [pixel, [first]] = [pixelOf(event), pointers.values()];
      if (first) endStroke(camera.placeAt(first));
      else Object.assign(now, { doing: "waiting", pixel, place: camera.placeAt(pixel), button: event.button });
      pointers.set(event.pointerId, pixel);
    },
    onPointerMove(event: PointerEvent) {
      const [pixel, last] = [pixelOf(event), pointers.get(event.pointerId)];
      if (!last) return hover(camera.placeAt(pixel));
      if (now.doing === "waiting" && distance(pixel, now.pixel) < SLACK) return;
      if (now.doing === "waiting") beginStroke();
      const [, other] = [...pointers].find(([id]) => id !== event.pointerId) ?? [];
      pointers.set(event.pointerId, pixel);
      if (now.doing === "drawing") return pen?.drag(camera.placeAt(pixel));
      camera.pan({ x: (pixel.x - last.x) / pointers.size, y: (pixel.y - last.y) / pointers.size });
      if (other) {
        const factor = Math.max(1, distance(pixel, other)) / Math.max(1, distance(last, other));
        camera.zoomBy(factor, camera.placeAt(between(pixel, other)));
      }
    },
    onPointerUp: letGo,
    onPointerCancel: letGo,
    onPointerLeave: (event: PointerEvent) => event.pointerType !== "touch" && hover(null),
    onContextMenu: (event: Event) => pen && event.preventDefault(),
    onWheel(event: WheelEvent) {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1); // a pinch on a touchpad comes with Ctrl, and is finer
      const factor = 2 ** -Math.max(-0.5, Math.min(0.5, pixels / (event.ctrlKey ? 80 : 300)));
      camera.zoomBy(factor, camera.placeAt(pixelOf(event)));
    },
  };
}
