// The words to tap, and the signs that an on-screen keyboard hides.

import { EditorView } from "@codemirror/view";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Text } from "../../runtime/texts";
import type { Action, PaletteView } from "../../views";
import { Button } from "../kit/button";
import { useClient } from "../kit/client";
import { roleOf, SIGNS } from "../kit/roles";
import { moveFocus } from "../kit/roving";
import { plainly } from "../kit/words";
import "./palette.css";

export function Palette({ palette: { tabs, tools, page, pages } }: { palette: PaletteView }) {
  const palette = useRef<HTMLElement>(null);
  const hadFocus = document.activeElement?.closest(".palette-page");
  // A word may turn the page, and the keys go on in the new one.
  useLayoutEffect(() => {
    if (hadFocus) palette.current?.querySelector<HTMLElement>(".shown [tabindex='0']")?.focus();
  }, [page]);
  return (
    <section class="palette" ref={palette} aria-label={Text("Words to tap")}>
      <div class="palette-tabs row">
        {tabs.length > 1 ? (
          tabs.map((tab) => <Button key={tab.name} action={tab} kind="quiet" switch />)
        ) : (
          <span class="muted">{Text("Tap a word to put it in")}</span>
        )}
      </div>
      <div class="palette-tools row">
        {tools.map((tool) => (
          <Button key={tool.name} action={tool} kind="quiet" />
        ))}
      </div>
      {Object.entries(pages).map(([name, words], number) => (
        <Words key={name} words={words} page={name} title={tabs[number]?.label} shown={name === page} />
      ))}
    </section>
  );
}

/** One stop for Tab, and the arrows within it. */
function Words({ words, page, title, shown }: { words: Action[]; page: string; title?: string; shown: boolean }) {
  const client = useClient();
  const [stop, setStop] = useState(0);
  return (
    <div
      class={`palette-page of-${page} ${shown ? "shown" : ""}`}
      role="toolbar"
      aria-label={title}
      onKeyDown={moveFocus}
    >
      {words.map(({ name, label, tip, enabled }, number) => (
        <button
          key={name}
          type="button"
          class={`button word role-${page === "number" ? page : roleOf(label)}`}
          translate={false}
          title={plainly(tip)}
          tabIndex={number === Math.min(stop, words.length - 1) ? 0 : -1}
          aria-disabled={!enabled || undefined}
          onFocus={() => setStop(number)}
          onClick={() => enabled && client.act(name)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

/** Each is typed as by a key. An operator brings its spaces. */
export function Signs() {
  function type(sign: string) {
    const view = EditorView.findFromDOM(document.body);
    if (!view) return;
    const { from } = view.state.selection.main;
    const space = /\S/.test(view.state.sliceDoc(Math.max(0, from - 1), from)) ? " " : "";
    const text = "()_".includes(sign) ? sign : `${space}${sign} `;
    view.dispatch(view.state.replaceSelection(text), { scrollIntoView: true });
  }
  return (
    <div class="signs" role="toolbar" aria-label={Text("Signs")}>
      {["_", ...SIGNS].map((sign) => (
        <button key={sign} type="button" class="button word role-operator" onClick={() => type(sign)}>
          {sign}
        </button>
      ))}
    </div>
  );
}
