// What the build has put into the page: all that is needed before Python is up.

import type { Action, AnyQuestion, AppView } from "../views";

export interface Reply {
  view: AppView;
  /** Under their headings. While there is a question, only its answers can be asked for. */
  actions: Record<string, Action[]>;
  question: AnyQuestion | null;
  notices: string[];
  busy: boolean;
  answer: unknown;
  refused: string | null;
}

export type Asset = "worker" | "wasm" | "libraries" | "haski" | "tasks" | `language-${string}`;

/** Those of one language. */
interface Words {
  language: string;
  /** As HTML names the language. */
  tag: string;
  /** What it writes for the `,` and the `.` in an English number. */
  signs: Record<string, string>;
  /** By their English names. */
  keys: Record<string, string>;
  texts: Record<string, string | Record<string, string>>;
  /** The language's words, under their headings. */
  help: Record<string, { code: string; meaning: string; example: string }[]>;
  /** By route, the reply that a new visitor gets. */
  views: Record<string, Reply>;
  /** By route, as HTML in which the teacher's own HTML is only text. A view says how many hints to show. */
  statements: Record<string, { statement: string; hints: string[] }>;
}

interface Built {
  /** Of the teacher's folder of tasks. It is empty for the course. */
  name: string;
  /** By their codes, each under its own name. */
  languages: Record<string, string>;
  /** For colours until the `colours` request answers: the role of each built-in word and sign. */
  vocabulary: { roles: Record<string, string>; comment: string; longComment: [string, string] };
  /** Their files' names, or null if they are in the page. */
  assets: Record<Asset, string> | null;
  offline: boolean;
  /** The id of the class that serves the page, if one does. */
  classroom?: string;
}

/** As `without_repeats` in `building/packs.py` has written it. */
function read(lines: string): Words {
  const values: unknown[] = [];
  for (const line of lines.split("\n")) values.push(JSON.parse(line, (_, part) => values[part?.$] ?? part));
  return values.at(-1) as Words;
}

declare const wordsOfLanguage: string; // what `language.js` has fetched

const shared: Built = JSON.parse(document.getElementById("built")?.textContent ?? "");
export const built = { ...shared, ...read(wordsOfLanguage) };
document.documentElement.lang = built.tag;
