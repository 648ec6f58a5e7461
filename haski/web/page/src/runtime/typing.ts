// The page shows a key at once, and Python hears of it later. Both may change the text meanwhile.

import { ChangeSet, Text } from "@codemirror/state";
import type { Request, Writing } from "../views";
import type { Reply } from "./built";
import { encoded } from "./bytes";

/** Here, as in CodeMirror, places count UTF-16 units. In a view they count code points: see `unitsTo`. */
export interface Typed {
  text: string;
  anchor: number;
  cursor: number;
}

const LONGEST_KEPT = 64_000; // characters. Whether a longer text may be saved is for Python to say
const BEYOND_16_BITS = /[\ud800-\udbff]/;

/** From a place in a view to CodeMirror's. */
export const unitsTo = (text: string, place: number) =>
  BEYOND_16_BITS.test(text) ? [...text].slice(0, place).join("").length : place;

/** From CodeMirror's place to that of a request. */
export const pointsTo = (text: string, place: number) =>
  BEYOND_16_BITS.test(text) ? [...text.slice(0, place)].length : place;

/** One change that turns a text into another. Where several would, it is the one that ends at the cursor. */
export function changeBetween(before: string, { text, cursor }: Typed): ChangeSet {
  const shorter = Math.min(before.length, text.length);
  let [head, tail] = [0, 0];
  const sameAtEnd = () => before[before.length - 1 - tail] === text[text.length - 1 - tail];
  while (tail < Math.min(shorter, text.length - cursor) && sameAtEnd()) tail++;
  while (head < shorter - tail && before[head] === text[head]) head++;
  while (tail < shorter - head && sameAtEnd()) tail++;
  const change = { from: head, to: before.length - tail, insert: text.slice(head, text.length - tail) };
  return ChangeSet.of(change, before.length, "\n");
}

/** Both began with `base`. This is what the person typed, done after what Python did. */
export function rebased(base: string, mine: Typed, theirs: Typed): Typed {
  if (theirs.text === base) return mine;
  const [local, remote] = [changeBetween(base, mine), changeBetween(base, theirs)];
  const moved = remote.map(local, true);
  const text = local.map(remote).apply(Text.of(theirs.text.split("\n")));
  return { text: text.toString(), anchor: moved.mapPos(mine.anchor, 1), cursor: moved.mapPos(mine.cursor, 1) };
}

/** The file that the page may save without asking Python, if any. */
export const fileOf = ({ saved, path, text }: Writing) =>
  saved && text.length < LONGEST_KEPT ? { [path]: encoded(text) } : {};

export function writingOf({ view: { writing } }: Reply): Writing | null {
  return (
    writing && {
      ...writing,
      anchor: unitsTo(writing.text, writing.anchor),
      cursor: unitsTo(writing.text, writing.cursor),
    }
  );
}

export function writeRequest({ path, text, anchor, cursor }: Writing): Request {
  return { do: "write", path, text, anchor: pointsTo(text, anchor), cursor: pointsTo(text, cursor) };
}
