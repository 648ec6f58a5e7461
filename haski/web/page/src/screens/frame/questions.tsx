// What the workspace asks.

import { Text } from "../../runtime/texts";
import type { AnyQuestion, NumbersQuestion, PathQuestion, Question, TextQuestion } from "../../views";
import { Button } from "../kit/button";
import { useClient } from "../kit/client";
import { Dialog } from "../kit/dialog";
import { Icon } from "../kit/icons";
import "./questions.css";

export function Asking({ question }: { question: AnyQuestion }) {
  if ("answers" in question) return <Choice question={question} />;
  if ("purpose" in question) return <FileChoice question={question} />;
  return "numbers" in question ? <Numbers question={question} /> : <Line question={question} />;
}

function Choice({ question: { title, text, answers } }: { question: Question }) {
  const client = useClient();
  return (
    <Dialog title={title} text={text} onClose={() => client.act(answers.at(-1)?.name ?? "")}>
      <div class="answers row" data-first-within>
        {answers.map((action, number) => (
          <Button key={action.name} action={action} kind={number ? "plain" : "primary"} />
        ))}
      </div>
    </Dialog>
  );
}

function Line({ question: { title, text, answer } }: { question: TextQuestion }) {
  const client = useClient();
  const reply = (text: string | null) => client.send({ do: "reply", text });
  return (
    <Dialog title={title} text={text} onClose={() => reply(null)}>
      <form onSubmit={(event) => reply(filledIn(event)[0] ?? null)}>
        <input aria-label={title} defaultValue={answer} required pattern=".*\S.*" autocomplete="off" data-first />
        <Answers onCancel={() => reply(null)} />
      </form>
    </Dialog>
  );
}

function Numbers({ question: { title, numbers, note } }: { question: NumbersQuestion }) {
  const client = useClient();
  const reply = (numbers: number[] | null) => client.send({ do: "numbers", numbers });
  return (
    <Dialog title={title} text={note} onClose={() => reply(null)}>
      <form onSubmit={(event) => reply(filledIn(event).map(Number))}>
        <div class="numbers">
          {numbers.map(({ label, value, least, most }) => (
            <label key={label}>
              <strong>{label}</strong>
              <input type="number" defaultValue={value} min={least} max={most} required data-first />
            </label>
          ))}
        </div>
        <Answers onCancel={() => reply(null)} />
      </form>
    </Dialog>
  );
}

/** From the device or, for the playground, from those that this browser keeps. */
function FileChoice({ question: { title, endings } }: { question: PathQuestion }) {
  const client = useClient();
  const choose = (path: string | null) => client.send({ do: "path", path });
  const own = endings.length ? [] : (client.state.reply?.view.own_files ?? []);
  return (
    <Dialog title={title} onClose={() => choose(null)}>
      <label class="file-choice">
        <Icon name="folder" />
        <strong>{Text("Choose a file on this device")}</strong>
        <span class="muted">{Text("You can also drop it here.")}</span>
        <input
          type="file"
          accept={endings.join(",") || undefined} // an iPad offers no file of an ending that it does not know
          onChange={({ currentTarget: { files } }) => files?.[0] && client.open(files[0])}
          data-first
        />
      </label>
      {own.length > 0 && <h3>{Text("Your files in this browser")}</h3>}
      <div class="answers row">
        {own.map((path) => (
          <Button key={path} action={{ label: path.replace(/.*\//, ""), icon: "file", run: () => choose(path) }} />
        ))}
      </div>
    </Dialog>
  );
}

function Answers({ onCancel }: { onCancel: () => unknown }) {
  return (
    <div class="answers row">
      <button type="submit" class="button primary">
        {Text("OK")}
      </button>
      <Button action={{ label: Text("Cancel"), run: onCancel }} />
    </div>
  );
}

function filledIn(event: SubmitEvent): string[] {
  event.preventDefault();
  return Array.from((event.target as Element).querySelectorAll("input"), (input) => input.value);
}
