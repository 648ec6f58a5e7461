// The words that could finish the one at the cursor. Python decides what a key does while they show.

import type { EditorView, KeyBinding } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Client } from "../../runtime/client";
import { Text } from "../../runtime/texts";
import type { EditorView as Editing, Offers as OffersView } from "../../views";
import { useClient } from "../kit/client";
import { Code, Words } from "../kit/words";
import "./offers.css";

const MARGIN = 6; // pixels

/** Without a list, Tab leaves the editor and the arrows move the cursor. */
export function offerKeys(client: Client, editing: () => Editing): KeyBinding[] {
  const binding = (key: string, name: string, applies: (view: EditorView) => unknown): KeyBinding => ({
    key,
    run: (view) => Boolean(client.state.python === "ready" && applies(view) && client.send({ do: "key", name })),
  });
  const choosing = () => typeof editing().offers?.chosen === "number";
  const mayBeComing = (view: EditorView) => view.state.doc.toString() !== editing().text; // after quick typing
  return [
    binding("Tab", "Tab", (view) => editing().offers || mayBeComing(view)),
    binding("Escape", "Esc", (view) => editing().offers || mayBeComing(view)),
    binding("ArrowUp", "Up", choosing),
    binding("ArrowDown", "Down", choosing),
  ];
}

export function Offers({ offers: { words, meanings, chosen, tip }, view }: { offers: OffersView; view: EditorView }) {
  const client = useClient();
  const list = useRef<HTMLDivElement>(null);
  const meaning = meanings[words[chosen ?? 0] ?? ""];

  useLayoutEffect(() => {
    const [box, cursor] = [list.current as HTMLElement, view.coordsAtPos(view.state.selection.main.head)];
    const [room, page] = [view.dom.getBoundingClientRect(), view.dom.closest(".page")?.getBoundingClientRect()];
    if (!cursor || !page) return;
    const below = cursor.bottom + box.offsetHeight < page.bottom || cursor.top - box.offsetHeight < page.top;
    box.style.left = `${Math.max(MARGIN, Math.min(cursor.left - room.left - 40, room.width - box.offsetWidth - MARGIN))}px`;
    box.style.top = `${(below ? cursor.bottom + MARGIN : cursor.top - box.offsetHeight - MARGIN) - room.top}px`;
  });

  useLayoutEffect(() => {
    if (chosen === null) return undefined;
    document.getElementById(`offer-${chosen}`)?.scrollIntoView({ block: "nearest" });
    view.contentDOM.setAttribute("aria-controls", "offers");
    view.contentDOM.setAttribute("aria-activedescendant", `offer-${chosen}`);
    return () => {
      for (const name of ["aria-controls", "aria-activedescendant"]) view.contentDOM.removeAttribute(name);
    };
  }, [view, chosen]);

  return (
    <div class="offers panel" ref={list}>
      <div id="offers" role="listbox" aria-label={Text("Words that fit")}>
        {words.map((word, number) => (
          <button
            key={word}
            type="button"
            role="option"
            id={`offer-${number}`}
            tabIndex={-1}
            aria-selected={number === chosen}
            onClick={() => client.send({ do: "accept", word })}
          >
            <Code text={word} />
          </button>
        ))}
      </div>
      {meaning && (
        <p>
          <Words text={meaning} />
        </p>
      )}
      <p class="offer-keys muted">{tip}</p>
    </div>
  );
}
