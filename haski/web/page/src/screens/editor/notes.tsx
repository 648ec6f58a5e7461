// The mistakes in the text with their fixes, and how the run goes.

import { useEffect } from "preact/hooks";
import { Plural, Text } from "../../runtime/texts";
import type { Action, Note, WorkbenchView } from "../../views";
import { announce } from "../kit/announce";
import { Button } from "../kit/button";
import { useClient } from "../kit/client";
import { Icon } from "../kit/icons";
import { Listing, Words } from "../kit/words";
import "./notes.css";

const MOST = 20;
const PAUSE = 900; // milliseconds for which a note must stay, before it is read out
const ICONS = { error: "cross", warning: "warning", endless: "endless", good: "check", info: "info" };

export function Notes({ bench, back }: { bench: WorkbenchView; back: Action | null | undefined }) {
  const { python, writing } = useClient().state;
  // Those of the build are about the starter, and not about what has been written since.
  const notes = python === "ready" || writing?.text === bench.editor.text ? bench.notes : [];
  const foremost = notes.find(({ code, tone }) => code !== "word-count" || tone !== "info");
  const first = [foremost?.text, foremost?.advice].join("\n").trim();
  useEffect(() => {
    const timer = first ? setTimeout(() => announce(first), PAUSE) : undefined;
    return () => clearTimeout(timer);
  }, [first]);

  return (
    <section class="notes" tabIndex={0} aria-label={Text("Messages")}>
      {notes.slice(0, MOST).map((note, number) => (
        <OneNote note={note} number={number} bench={bench} />
      ))}
      {notes.length > MOST && (
        <p class="muted">{Plural("And {count:,} more.", "And {count:,} more.", { count: notes.length - MOST })}</p>
      )}
      <Button action={back} kind="quiet" class="back" />
    </section>
  );
}

function OneNote({ note, number, bench }: { note: Note; number: number; bench: WorkbenchView }) {
  const client = useClient();
  const { tone, text, advice, span, fixes } = note;
  const place = span && {
    label:
      bench.tabs.length > 1
        ? Text("{file}, line {line}", { file: span.file, line: span.line })
        : Text("Line {line}", { line: span.line }),
    async run() {
      await client.send({ do: "note", number });
      requestAnimationFrame(() => document.querySelector<HTMLElement>(".cm-content")?.focus());
    },
  };
  return (
    <div class={`note ${tone} ${span?.end === bench.editor.cursor ? "at-cursor" : ""}`} data-code={note.code}>
      <span class="sign">
        <Icon name={ICONS[tone]} />
      </span>
      <div>
        <Button action={place} kind="quiet" class="where" />
        <strong>
          <Words text={text} />
        </strong>
        {advice && (
          <p>
            <Words text={advice} />
          </p>
        )}
        {fixes.map(({ action, outcome }) => (
          <div key={action.name} class="fix">
            <Button action={{ ...action, icon: "wand" }} />
            {outcome && !action.label.includes(outcome.trim()) && <Listing text={outcome} />}
          </div>
        ))}
      </div>
    </div>
  );
}
