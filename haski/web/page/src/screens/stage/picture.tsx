import type { Drawing } from "../../views";
import { MARGIN, Robot, UNITS, useParts } from "./markup";

const ABOUT = 180; // pixels that such a picture is wide
const FAR = 16; // fields

/** A board that keeps still, and fills its box. Without a label it only adorns. */
export function Picture({ scene, label }: { scene: Drawing; label?: string }) {
  const { below, above } = useParts(scene);
  const longest = Math.max(scene.columns, scene.rows);
  const box = [-MARGIN, -MARGIN, scene.columns + 2 * MARGIN, scene.rows + 2 * MARGIN];
  return (
    <svg
      class={longest > FAR ? "drawing far" : "drawing"}
      style={{ display: "block", width: "100%", height: "100%", "--pixel": `${(UNITS * longest) / ABOUT}px` }}
      viewBox={box.map((fields) => UNITS * fields).join(" ")}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      {below}
      {scene.figures.map((figure, number) => (
        <Robot key={number} figure={figure} least={longest / FAR} />
      ))}
      {above}
    </svg>
  );
}
