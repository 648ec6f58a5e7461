// Keeps a CodeMirror editor and the client's `writing` the same. Its looks and its marks are the screens' business.

import { standardKeymap } from "@codemirror/commands";
import { Annotation, EditorSelection, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, ViewPlugin } from "@codemirror/view";
import type { Client } from "./client";
import { changeBetween } from "./typing";

const fromClient = Annotation.define<true>();

/** Undoing, indenting and completing are Python's, so an editor needs none of CodeMirror's own. */
export function editorState(client: Client, extensions: Extension): EditorState {
  const { text = "", anchor = 0, cursor = 0 } = client.state.writing ?? {};
  const enter = () => {
    if (client.state.python === "ready") void client.send({ do: "key", name: "Enter" });
    return client.state.python === "ready";
  };
  return EditorState.create({
    doc: text,
    selection: EditorSelection.single(anchor, cursor),
    extensions: [
      extensions,
      keymap.of([{ key: "Enter", run: enter, shift: enter }, ...standardKeymap]),
      EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      EditorView.updateListener.of((update) => {
        const own = update.transactions.some((transaction) => !transaction.annotation(fromClient));
        const { anchor, head } = update.state.selection.main;
        if (own && (update.docChanged || update.selectionSet)) {
          client.write({ text: update.state.doc.toString(), anchor, cursor: head });
        }
      }),
      ViewPlugin.define((view) => ({ destroy: client.subscribe(() => follow(client, view)) })),
    ],
  });
}

/** Left to itself, Chromium takes seconds to type over a few thousand coloured words. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { scrollIntoView: true });
  return true;
}

function follow({ state: { writing } }: Client, view: EditorView) {
  const [text, { anchor, head }] = [view.state.doc.toString(), view.state.selection.main];
  if (!writing || (writing.text === text && writing.anchor === anchor && writing.cursor === head)) return;
  view.dispatch({
    changes: changeBetween(text, writing),
    selection: EditorSelection.single(writing.anchor, writing.cursor),
    scrollIntoView: true,
    annotations: fromClient.of(true),
  });
}
