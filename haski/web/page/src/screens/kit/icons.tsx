// Each is drawn in a square from -10 to 10. The names are those that the workspace's actions have.

const ring = (x: number, y: number, radius: number) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
const LENS = `${ring(-1.5, -1.5, 6.5)}M4 4l4 4M-4-1.5h5`;

/** A line, and perhaps an area that is filled. */
const ICONS: Record<string, [line: string, filled?: string]> = {
  play: ["", "M-4-7 7 0-4 7z"],
  pause: ["", "M-5-6h2v12h-2zM3-6h2v12h-2z"],
  step: ["M6-6v12", "M-5-6 2 0-5 6z"],
  back: ["M-6-6v12", "M5-6-2 0 5 6z"],
  end: ["M8-6v12", "M-8-5-3 0-8 5zM-1-5 4 0-1 5z"],
  reset: ["M-8-6v12", "M8-5 3 0 8 5zM1-5-4 0 1 5z"],
  over: ["M-8 2a8 8 0 0 1 15.5-3M8-6v5h-5", ring(0, 5, 1)],
  out: ["M0 1v-9M-4-4 0-8 4-4", ring(0, 6.5, 1)],
  undo: ["M-3-8-7-4-3 0M-7-4h9a5.5 5.5 0 0 1 0 11h-5"],
  redo: ["M3-8 7-4 3 0M7-4h-9a5.5 5.5 0 0 0 0 11h5"],
  turn: ["M6.6 2.4a7 7 0 1 1-.2-5.3M7-8v5h-5"],
  save: ["M-7-7h11l3 3v11h-14zM-3 7v-5h6v5M-3-3h4"],
  folder: ["M-8-6h5l2 3h9v9h-16z"],
  file: ["M-6-8h8l4 4v12h-12zM-2 0h4M-2 4h4"],
  help: ["M-4-3.5a4 4 0 1 1 6 3.5l-2 1.5v1.5M0 7.5v.1"],
  theme: [ring(0, 0, 7.5), "M-1-7a7 7 0 0 0 0 14z"],
  globe: [`${ring(0, 0, 8)}M-8 0h16M0-8a11 11 0 0 0 0 16a11 11 0 0 0 0-16`],
  trails: ["M-7 7v-7h7v-6h6", ring(-7, 7, 1) + ring(7, -6, 1)],
  numbers: ["M-2-7-4 7M4-7 2 7M-6-3h13M-7 3h13"],
  eye: ["M-9 0q9-12 18 0q-9 12-18 0", ring(0, 0, 1.3)],
  "zoom in": [`${LENS}M-1.5-4v5`],
  "zoom out": [LENS],
  fit: ["M-7-3v-4h4M3-7h4v4M7 3v4h-4M-3 7h-4v-4"],
  plus: ["M-6 0h12M0-6v12"],
  minus: ["M-6 0h12"],
  cross: ["M-5-5 5 5M5-5-5 5"],
  check: ["M-7 0-2 5 7-5"],
  warning: ["M0-6v7M0 6v.1"],
  info: ["M0-1v7M0-6v.1"],
  endless: [ring(-4.3, 0, 4.2) + ring(4.3, 0, 4.2)],
  left: ["M3-6-3 0 3 6"],
  right: ["M-3-6 3 0-3 6"],
  up: ["M0 7v-14M-6-1 0-7 6-1"],
  pencil: ["M-7 7-6 2 3-7 7-3-2 6z"],
  code: ["M-3-5-8 0-3 5M3-5 8 0 3 5"],
  words: ["M-8-7h7v5h-7zM3-7h5v5h-5zM-8 2h4v5h-4zM0 2h8v5h-8z"],
  menu: ["", ring(-6, 0, 0.7) + ring(0, 0, 0.7) + ring(6, 0, 0.7)],
  wall: ["M-7 7v-14h14M0-7v8h7"],
  robot: ["", "M0-7 6 6 0 3-6 6z"],
  items: ["", ring(-4, 4, 2) + ring(4, 4, 2) + ring(0, -4, 2)],
  eraser: ["M-8 2 1-7 8 0 1 7h-4zM-4-2 3 5"],
  size: ["M-7 7 7-7M1-7h6v6M-7 1v6h6"],
  text: ["M-9 7-4-7 1 7M-7 2h6M3.5 7l3-8 3 8M5 4.5h3"],
  history: [`${ring(0, 0, 8)}M0-4.5v4.5l3.5 2.5`],
  copy: ["M-2-2h9v9h-9zM-7 2v-9h9"],
  take: ["M-7 2v5h14v-5M0-8v10M-4-2 0 2 4-2"],
  tidy: ["M-7-6h14M-1 0h8M-1 6h8M-7 0l2 3-2 3"],
  after: ["M-6-7v10h13M3-1l4 4-4 4"],
  branch: ["M0 8v-7l-6-7M0 1l6-7M-7-1v-6h5M7-1v-6h-5"],
  maze: ["M-3-8h11v16h-5M-8-8v16h6v-5h5M-8-3h11"],
  bulb: ["M-2.5 4c0-3-3.5-3.5-3.5-7a6 6 0 0 1 12 0c0 3.5-3.5 4-3.5 7zM-2 8h4"],
  share: ["M-7 1v6h14v-6M0 2v-10M-4-4 0-8 4-4"],
  tasks: ["M-7-7h5v5h-5zM2-7h5v5h-5zM-7 2h5v5h-5zM2 2h5v5h-5z"],
  book: ["M0-5q-4-3-8-1v12q4-2 8 1q4-3 8-1v-12q-4-2-8 1v12"],
  leave: ["M-1-7h-6v14h6M-1 0h9M4-4l4 4-4 4"],
  wand: ["M-7 7 2-2M5-8v2M8-5h-2M7 1l-1-1M-1-7l1 1"],
  enter: ["M7-6v8h-14M-3-2l-4 4 4 4"],
  hand: ["M-3.5 2v-8M0-1v-7.5M3.5-1v-5.5M7-3v6a6 6 0 0 1-11 3l-4-5"],
  person: [`${ring(0, -4, 3.5)}M-7 8a7 6 0 0 1 14 0`],
  lock: ["M-6-1h12v9h-12zM-3.5-1v-3.5a3.5 3.5 0 0 1 7 0v3.5"],
  stack: ["M-8-3 0-7 8-3 0 1zM-8 3 0 7 8 3"],
};

/** It only adorns: what stands beside it says what it means. */
export function Icon({ name }: { name: string }) {
  const [line, filled] = ICONS[name] ?? [];
  return (
    <svg class="icon" viewBox="-10 -10 20 20" aria-hidden="true">
      {line && <path d={line} />}
      {filled && <path d={filled} fill="currentColor" />}
    </svg>
  );
}
