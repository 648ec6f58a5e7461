// What is marked in the text: mistakes, the running step, answers, misses, and what a loop covers.

import type { Range } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { unitsTo } from "../../runtime/typing";
import type { Span, Stretch, WorkbenchView } from "../../views";
import { layer } from "./layer";
import { setBreakpoints } from "./margin";

const MOST_NOTES = 100;

/** A mark with a label is that label, after the stretch. */
type Mark = Stretch & { kind: string; label?: string };

const { field, replace } = layer<Decoration>();
const shown = new WeakMap<EditorView, string>();

export const marking = [field, EditorView.outerDecorations.from(field)];

/** The editor must hold the very text that the view speaks of. */
export function showMarks(view: EditorView, bench: WorkbenchView, file: string) {
  const [marks, { text, breakpoints }] = [marksOf(bench, file), bench.editor];
  const all = JSON.stringify([marks, breakpoints, text]);
  if (shown.get(view) === all) return;
  shown.set(view, all);
  const place = (points: number) => Math.min(unitsTo(text, points), text.length);
  const ranges = marks.map((mark) => decorated({ ...mark, start: place(mark.start), end: place(mark.end) }));
  view.dispatch({ effects: [replace.of(Decoration.set(ranges, true)), setBreakpoints(view, breakpoints)] });
}

function marksOf({ editor, marks, notes, playback }: WorkbenchView, file: string): Mark[] {
  const at = (span: Span | null, kind: string, label?: string): Mark[] =>
    span?.file === file ? [{ start: span.start, end: span.end, kind, label }] : [];
  const begun = playback.buttons.some(({ name, enabled }) => name === "reset" && enabled);
  return [
    ...editor.covered.map((stretch) => ({ ...stretch, kind: "covered" })),
    ...editor.brackets.map((start) => ({ start, end: start + 1, kind: "bracket" })),
    ...(begun ? marks.waiting : []).flatMap((span) => at(span, "waiting")),
    ...marks.answers.flatMap(({ condition, holds, label, branch }) => [
      ...at(condition, holds ? "holds" : "fails"),
      ...at(condition, holds ? "answer holds" : "answer fails", label),
      ...at(branch, "branch"),
    ]),
    ...marks.missed.flatMap((span) => at(span, "missed")),
    ...at(marks.pointed, "pointed"),
    ...at(begun ? marks.next : null, "next"),
    ...notes
      .slice(0, MOST_NOTES)
      .flatMap(({ span, tone }) => at(span, `noted ${tone} ${span?.end === editor.cursor ? "at-cursor" : ""}`)),
  ];
}

function decorated({ start, end, kind, label }: Mark): Range<Decoration> {
  const name = `mark ${kind}`;
  if (start < end && !label) return Decoration.mark({ class: name }).range(start, end);
  return Decoration.widget({ widget: new Label(label ?? "\u00a0", name), side: 1 }).range(end);
}

/** The style sheet writes it, so that it is no part of the text for a screen reader or the clipboard. */
class Label extends WidgetType {
  constructor(
    private readonly text: string,
    private readonly name: string,
  ) {
    super();
  }

  override eq(other: Label) {
    return other.text === this.text && other.name === this.name;
  }

  toDOM() {
    const label = Object.assign(document.createElement("span"), { className: this.name });
    label.dataset.label = this.text;
    return label;
  }
}
