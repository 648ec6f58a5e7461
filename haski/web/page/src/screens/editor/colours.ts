// Python says which colour each word in sight has. Until it is up, the vocabulary does.

import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin } from "@codemirror/view";
import type { Client } from "../../runtime/client";
import { pointsTo, unitsTo } from "../../runtime/typing";
import type { Coloured } from "../../views";
import { coloursOf } from "../kit/roles";
import { layer } from "./layer";

const { field, replace } = layer<Decoration>();

export function colouring(client: Client): Extension {
  const plugin = ViewPlugin.define((view) => {
    let [asking, stale, destroyed] = [false, false, false];

    async function colour() {
      stale = true;
      if (asking) return;
      asking = true;
      await Promise.resolve(); // until the client has heard of the change
      while (stale && !destroyed) {
        stale = false;
        const { doc } = view.state;
        const colours = await coloursInSight(client, view);
        if (colours && !destroyed && view.state.doc === doc) view.dispatch({ effects: replace.of(decorated(colours)) });
      }
      asking = false;
    }

    let { python } = client.state;
    const unsubscribe = client.subscribe(() => {
      if (python !== client.state.python) void colour();
      python = client.state.python;
    });
    void colour();
    return {
      update: (update) => void ((update.docChanged || update.viewportChanged) && colour()),
      destroy() {
        destroyed = true;
        unsubscribe();
      },
    };
  });
  return [field, EditorView.decorations.from(field), plugin];
}

async function coloursInSight(client: Client, { state, viewport }: EditorView): Promise<Coloured[] | undefined> {
  const text = state.doc.toString();
  if (client.state.python !== "ready") return client.state.writing?.is_program ? coloursOf(text) : [];
  const colours = await client.send({
    do: "colours",
    start: pointsTo(text, viewport.from),
    end: pointsTo(text, viewport.to),
  });
  if (client.state.reply?.view.writing?.text !== text) return undefined;
  const hasPairs = pointsTo(text, text.length) < text.length;
  const inUnits = ({ role, start, end }: Coloured) => ({ role, start: unitsTo(text, start), end: unitsTo(text, end) });
  return (hasPairs ? colours?.map(inUnits) : colours) ?? undefined;
}

/** A letter that is typed at a word's end has its colour at once. */
const decorated = (colours: Coloured[]) =>
  Decoration.set(
    colours.map(({ role, start, end }) =>
      Decoration.mark({ class: `role-${role}`, inclusiveEnd: role !== "gap" }).range(start, end),
    ),
  );
