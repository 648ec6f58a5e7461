// A bare page: each action is a button.

import { EditorView } from "@codemirror/view";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { built } from "../runtime/built";
import type { Client } from "../runtime/client";
import { editorState } from "../runtime/editor";
import { Text } from "../runtime/texts";
import type { Action, AnyQuestion } from "../views";
import "./page.css";

export function Page({ client }: { client: Client }) {
  const [{ python, reply, writing, keeping }, setState] = useState(client.state);
  const [notice, setNotice] = useState("");
  const [link, setLink] = useState<string | null>(null);
  useLayoutEffect(() => {
    client.onNotice = setNotice;
    return client.subscribe(() => setState(client.state));
  }, [client]);

  const page = reply?.view.course?.page;
  const task = page && "task" in page ? page : null;
  const bench = task?.workbench ?? (page && "notes" in page ? page : null);
  const statement = reply && built.statements[reply.view.route]?.statement;
  const actions = [
    ...(page && "cards" in page ? page.cards.map((card) => card.open) : []),
    ...Object.values(reply?.actions ?? {}).flat(),
  ];
  return (
    <main aria-busy={python === "starting"}>
      {python === "failed" && (
        <p role="alert">{Text("Haski could not start. Your work is safe. Load the page again.")}</p>
      )}
      {!keeping && (
        <p role="alert">{Text("This browser does not keep your work. Take it along before you close this page.")}</p>
      )}
      {reply?.question && <Asking client={client} question={reply.question} />}
      <p role="status">{notice}</p>
      {task && <h1>{task.task.statement.title}</h1>}
      {statement && <div dangerouslySetInnerHTML={{ __html: statement }} />}
      {writing && <Editor client={client} />}
      <p>{(bench ?? reply?.view.mazes?.lab)?.playback.position}</p>
      {bench?.notes.map((note) => (
        <p key={note.text}>{note.text}</p>
      ))}
      <p>{task?.task.verdict?.headline}</p>
      <p>{reply?.view.keeping.text}</p>
      {!reply?.question && <Buttons client={client} actions={actions} />}
      <button type="button" onClick={() => client.shareLink().then(setLink)}>
        {Text("Share")}
      </button>
      {link && <input aria-label={Text("Link")} readOnly value={link} />}
    </main>
  );
}

function Editor({ client }: { client: Client }) {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const state = editorState(client, EditorView.contentAttributes.of({ "aria-label": Text("Program") }));
    const view = new EditorView({ state, parent: parent.current ?? undefined });
    return () => view.destroy();
  }, [client]);
  return <div ref={parent} />;
}

function Buttons({ client, actions }: { client: Client; actions: Action[] }) {
  return actions.map(({ name, label, enabled }) => (
    <button key={name} type="button" disabled={!enabled} onClick={() => client.act(name)}>
      {label}
    </button>
  ));
}

function Asking({ client, question }: { client: Client; question: AnyQuestion }) {
  return (
    <div role="dialog" aria-label={question.title}>
      {"text" in question && <p>{question.text}</p>}
      {"answers" in question && <Buttons client={client} actions={question.answers} />}
      {"answer" in question && (
        <input
          aria-label={question.title}
          onKeyDown={({ key, currentTarget }) =>
            key === "Enter" && client.send({ do: "reply", text: currentTarget.value })
          }
        />
      )}
      {"purpose" in question && (
        <input
          type="file"
          aria-label={question.title}
          onChange={({ currentTarget: { files } }) => files?.[0] && client.open(files[0])}
        />
      )}
    </div>
  );
}
