// The parts of a drawing, as Python has drawn them. No text of a user's is ever in one.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Drawing, Figure, Pose } from "../../views";
import { useClient } from "../kit/client";
import "./markup.css";

export const UNITS = 100; // of a field
export const MARGIN = 0.12; // fields, around a world
const LONGEST_GAP = 200; // milliseconds. A longer one was a rest

/** A large world's parts come once, and by their numbers from then on. */
export function useParts({ below, above, fresh }: Drawing) {
  const client = useClient();
  const kept = useRef(new Map<number, string>());
  const numbers = [...below, ...above].filter((part) => typeof part === "number");
  const found = numbers.map((number) => [number, fresh[number] ?? kept.current.get(number) ?? ""] as const);
  kept.current = new Map(found);
  const isLacking = found.some(([, markup]) => !markup);
  const isAsking = useRef(false);
  useLayoutEffect(() => {
    if (!isLacking || isAsking.current) return;
    isAsking.current = true;
    void client.send({ do: "redraw" }).then(() => {
      isAsking.current = false;
    });
  });
  const element = (part: string | number) => (
    <g dangerouslySetInnerHTML={{ __html: typeof part === "string" ? part : (kept.current.get(part) ?? "") }} />
  );
  return { below: below.map(element), above: above.map(element) };
}

/** The milliseconds between two replies of late. A slow worker sends few poses, and the robot glides to each. */
function useGap(pose: Pose): number {
  const last = useRef({ pose, time: 0, gap: 0 }).current;
  if (pose !== last.pose) {
    const time = performance.now();
    const gap = time - last.time < LONGEST_GAP ? (2 * last.gap + time - last.time) / 3 : last.gap;
    Object.assign(last, { pose, time, gap });
  }
  return Math.round(1.2 * last.gap);
}

/** `least` keeps a robot large enough to be found, in fields. */
export function Robot({ figure: { markup, pose, size }, least = 0 }: { figure: Figure; least?: number }) {
  const [last, glide] = [useRef(pose), useGap(pose)];
  const turn = ((((pose.degrees - last.current.degrees) % 360) + 540) % 360) - 180; // the shorter way round
  const isNear = Math.hypot(pose.x - last.current.x, pose.y - last.current.y) < 1;
  last.current = { ...pose, degrees: last.current.degrees + turn };
  return (
    <g
      class={isNear ? "robot gliding" : "robot"}
      style={{
        transform: `translate(${UNITS * pose.x}px, ${UNITS * pose.y}px) scale(${Math.max(size, least)})`,
        "--glide": `${glide}ms`,
        "--turned": `${last.current.degrees}deg`,
      }}
      dangerouslySetInnerHTML={{ __html: markup }}
    />
  );
}
