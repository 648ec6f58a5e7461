// What the page shows, and where it can go, before Python is up.

import type { Changes } from "../worker/messages";
import { built, type Reply } from "./built";
import { decoded } from "./bytes";

const TASKS = Object.keys(built.views).filter((route) => route.startsWith("task="));
const OPEN_FILES = "/haski-work/.haski/playground.json";

/** With the saved program in place of the starter. Null where only Python can say what there is to show. */
export function firstView(route: string, files: Changes): Reply | null {
  const reply = Object.hasOwn(built.views, route) ? built.views[route] : undefined;
  if (!reply || (route === "playground" && files[OPEN_FILES])) return null;
  const { writing } = reply.view;
  const saved = writing && files[writing.path];
  if (typeof saved !== "string" || !writing) return reply;
  const text = decoded(saved);
  const end = [...(text ?? "").trimEnd()].length;
  return text === null
    ? null
    : { ...reply, view: { ...reply.view, writing: { ...writing, text, anchor: end, cursor: end } } };
}

/** Of an action that only leads to another page. */
export function routeOf(action: string, from: string): string | undefined {
  const here = TASKS.indexOf(from);
  const routes: Record<string, string | undefined> = {
    "all-tasks": "",
    playground: "playground",
    mazes: "mazes",
    go: TASKS[0],
    "task-before": TASKS[here - 1],
    "task-after": TASKS[here + 1],
    ...Object.fromEntries(TASKS.map((route, number) => [`task-${number + 1}`, route])),
  };
  return routes[action];
}
