// A long line goes on further in than it began, so that it does not look like a new definition.

import { Decoration, type EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const [HANGING, DEEPEST] = [4, 16]; // characters

const lines = new MatchDecorator({
  regexp: /^( *)\S/g,
  decorate(add, from, _, [, indent = ""]) {
    const style = `--hanging: ${Math.min(indent.length + HANGING, DEEPEST)}ch`;
    add(from, from, Decoration.line({ attributes: { style } }));
  },
});

export const hangingIndent = ViewPlugin.define(
  (view: EditorView) => ({
    decorations: lines.createDeco(view),
    update({ view, docChanged, viewportChanged }: ViewUpdate) {
      if (docChanged || viewportChanged) this.decorations = lines.createDeco(view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);
