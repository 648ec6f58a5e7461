// Colours for examples, and for the editor until Python is up: each word is looked up in the build's vocabulary.

import { built } from "../../runtime/built";
import type { Coloured } from "../../views";

const { roles, comment, longComment } = built.vocabulary;
const literal = (text: string) => text.replace(/\W/g, "\\$&");

export const SIGNS = Object.keys(roles).filter((word) => /^\W/.test(word));

const COMMENTS = `${literal(comment)}.*|${literal(longComment[0])}[^]*?(?:${literal(longComment[1])}|$)`;
const PIECES = new RegExp(`(${COMMENTS})|(\\d+)|(\\w[\\w']*(?= *=))|\\w[\\w']*|${SIGNS.map(literal).join("|")}`, "g");

export const roleOf = (word: string) => (Object.hasOwn(roles, word) ? roles[word] : "name") as Coloured["role"];

/** Its places count UTF-16 units. */
export function coloursOf(text: string): Coloured[] {
  return Array.from(text.matchAll(PIECES), ({ 0: piece, 1: isComment, 2: isNumber, 3: isDefined, index }) => ({
    role: isComment ? "comment" : isNumber ? "number" : isDefined ? "defined" : roleOf(piece),
    start: index,
    end: index + piece.length,
  }));
}
