// CodeMirror, with what the workspace has to show in the text. The runtime keeps the text itself in step.

import { Prec } from "@codemirror/state";
import { drawSelection, EditorView, keymap } from "@codemirror/view";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Client } from "../../runtime/client";
import { editorState } from "../../runtime/editor";
import { Text } from "../../runtime/texts";
import { pointsTo } from "../../runtime/typing";
import type { WorkbenchView } from "../../views";
import { useClient } from "../kit/client";
import { colouring } from "./colours";
import { hangingIndent } from "./hanging-indent";
import { lineMargin } from "./margin";
import { marking, showMarks } from "./marks";
import { Offers, offerKeys } from "./offers";
import "./code-editor.css";

export function CodeEditor({ bench, onFocus }: { bench: WorkbenchView; onFocus: () => void }) {
  const client = useClient();
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView | null>(null);
  const file = client.state.writing?.path.replace(/.*\//, "") ?? "";
  const now = useRef(bench);
  now.current = bench;

  useLayoutEffect(() => {
    const state = editorState(client, [
      EditorView.contentAttributes.of({
        "aria-label": Text("The text of {file}", { file }),
        "aria-autocomplete": "list",
        tabindex: "0",
      }),
      EditorView.lineWrapping,
      hangingIndent,
      drawSelection(),
      lineMargin((line) => client.send({ do: "breakpoint", line })),
      marking,
      colouring(client),
      Prec.high(keymap.of(offerKeys(client, () => now.current.editor))),
      EditorView.domEventHandlers({
        focus: () => void (now.current.typing || client.send({ do: "focus", typing: true })),
        mousedown: (event, view) => chooseGap(client, event, view),
      }),
    ]);
    const made = new EditorView({ state, parent: parent.current ?? undefined });
    const resizing = new ResizeObserver(() => made.hasFocus && reveal(made, made.state.selection.main.head));
    resizing.observe(made.dom);
    setView(made);
    return () => {
      resizing.disconnect();
      made.destroy();
    };
  }, [client, file]);

  // While the view lags behind the keys, the marks that are there move with the text.
  const inStep = view?.state.doc.toString() === bench.editor.text;
  useLayoutEffect(() => void (view && inStep && showMarks(view, bench, file)));

  const { number, span } = bench.reveal;
  useLayoutEffect(() => {
    if (view && inStep && span?.file === file)
      reveal(view, view.state.doc.line(Math.min(span.line, view.state.doc.lines)).from);
  }, [number]);

  return (
    <div class="code-editor" ref={parent} onFocusIn={onFocus}>
      {view?.hasFocus && bench.editor.offers && <Offers offers={bench.editor.offers} view={view} />}
    </div>
  );
}

const reveal = (view: EditorView, place: number) => view.dispatch({ effects: EditorView.scrollIntoView(place) });

/** A gap is selected whole. A finger that picks one is about to use the palette, and wants no keyboard. */
function chooseGap(client: Client, event: MouseEvent, view: EditorView): boolean {
  const gap = (event.target as Element).closest(".role-gap");
  if (!gap) return false;
  void client.send({ do: "click", place: pointsTo(view.state.doc.toString(), view.posAtDOM(gap) + 1) });
  if (!matchMedia("(pointer: coarse)").matches) view.focus();
  return true;
}
