// The lines' numbers. A click on one sets a breakpoint.

import { type Extension, RangeSet } from "@codemirror/state";
import { type EditorView, GutterMarker, gutterLineClass, lineNumbers } from "@codemirror/view";
import { layer } from "./layer";

class Breakpoint extends GutterMarker {
  override elementClass = "breakpoint";
}

const BREAKPOINT = new Breakpoint();
const { field, replace } = layer<GutterMarker>();

export function lineMargin(onClick: (line: number) => unknown): Extension {
  const click = (view: EditorView, { from }: { from: number }) => Boolean(onClick(view.state.doc.lineAt(from).number));
  return [field, gutterLineClass.from(field), lineNumbers({ domEventHandlers: { click } })];
}

export function setBreakpoints({ state: { doc } }: EditorView, lines: number[]) {
  const places = lines.filter((line) => line <= doc.lines).map((line) => BREAKPOINT.range(doc.line(line).from));
  return replace.of(RangeSet.of(places, true));
}
