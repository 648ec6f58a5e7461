// The keys of the table of actions, as far as a page may have them.

import { built } from "../../runtime/built";
import type { Client } from "../../runtime/client";
import { allActions } from "./client";

// Tab and Esc move the focus. The others a browser keeps, or its users expect it to.
const NOT_OURS = /^(Tab|Esc|Ctrl\+(Tab|Page\w+|[FLNPRTW]|Shift\+[INOPRTW]))$/;
const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);
const NAMES: Record<string, string> = { " ": "Space", Escape: "Esc" };

/** One that might be meant as typing, or for a button. */
export const isPlain = (key: string) => !/^Ctrl\+|F\d+$/.test(key);

/** Those that work here. */
export const keysOf = ({ keys = [] }: { keys?: string[] }) => keys.filter((key) => !NOT_OURS.test(key));

/** As it is written on this computer's keyboard. */
export const shownKey = (key = "") =>
  (IS_APPLE ? key.replace("Ctrl+", "⌘") : key).replace(/\w+/g, (name) => built.keys[name] ?? name);

/** As the workspace names it. */
export function keyName({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const name = NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key.replace("Arrow", ""));
  const shifted = shiftKey && /^[A-Z]/.test(name); // Shift is part of a sign
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${shifted ? "Shift+" : ""}${name}`;
}

export function actOnKey(client: Client, event: KeyboardEvent) {
  if (event.defaultPrevented || event.altKey || !event.key || document.querySelector("dialog[open]")) return;
  const key = keyName(event);
  if (NOT_OURS.test(key) || (isPlain(key) && !(event.target as Element).matches("[data-plain-keys]"))) return;
  const actions = allActions(client.state).filter((action) => action.keys.includes(key));
  // The view may lag behind a key that was just typed, so it is for Python to refuse.
  const action = actions.find(({ enabled }) => enabled) ?? actions[0];
  if (!action) return;
  event.preventDefault();
  client.act(action.name);
}
