// The way into a class. It needs no Python.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { presentSeats } from "../../runtime/classroom/left-behind";
import { askToJoin, type Pass, randomName } from "../../runtime/classroom/requests";
import { newSeat, type Seat } from "../../runtime/classroom/seats";
import { Text } from "../../runtime/texts";
import { LanguageButtons } from "../frame/languages";
import { Button } from "../kit/button";
import { Mascot } from "../kit/mascot";
import "./join.css";

const KEY = randomName(); // by which the class knows a join that is sent again, since its answer was lost
const CODE = { class: "code", autocapitalize: "characters", autocorrect: "off", spellcheck: false } as const;

export function Door({ code, onEnter }: { code: string; onEnter: (seat: Seat, isNew: boolean) => void }) {
  const [present, setPresent] = useState<Seat[]>([]);
  useLayoutEffect(() => void presentSeats().then(setPresent), []);
  return (
    <main class="door">
      <div class="panel">
        <Mascot mood="glad" />
        <h1>{Text("Join your class")}</h1>
        {present.map((seat) => (
          <Button
            key={seat.token}
            action={{ label: Text("Carry on as {name}", { name: seat.name }), run: () => onEnter(seat, false) }}
            kind="good"
          />
        ))}
        <JoinForm code={code} onJoin={(pass, own, isNew) => onEnter(newSeat(pass, own), isNew)} />
        <LanguageButtons />
      </div>
    </main>
  );
}

interface Props {
  code?: string;
  /** It begins by asking for the personal code. */
  returning?: boolean;
  own?: boolean;
  onJoin: (pass: Pass, own: boolean, isNew: boolean) => unknown;
}

export function JoinForm({ code = "", onJoin, ...first }: Props) {
  const [returning, setReturning] = useState(Boolean(first.returning));
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const inputs = [...(form.current?.querySelectorAll<HTMLInputElement>("label:not([hidden]) input") ?? [])];
    inputs.find(({ value }) => !value)?.focus();
  }, [returning]);

  const submit = async (event: SubmitEvent) => {
    event.preventDefault();
    if (busy) return;
    const data = new FormData(event.target as HTMLFormElement);
    const [code, name, personal] = ["code", "name", "personal"].map((field) => String(data.get(field))) as Filled;
    setBusy(true);
    setProblem("");
    const answer = await askToJoin(returning ? { personal } : { code, name, key: KEY });
    if (answer && "token" in answer) await onJoin(answer, data.has("own"), !returning);
    else
      setProblem(
        answer?.message ?? Text("I can't reach your class. Check that you are on the school's network, and try again."),
      );
    setBusy(false);
  };
  const other = {
    label: returning ? Text("I am new here") : Text("I have a personal code"),
    run: () => {
      setReturning(!returning);
      setProblem("");
    },
  };
  return (
    <form class="join" ref={form} onSubmit={submit} autocomplete="off">
      <label hidden={returning}>
        <strong>{Text("Class code")}</strong>
        <input
          name="code"
          {...CODE}
          defaultValue={code}
          required={!returning}
          maxLength={40}
          data-first={!returning || undefined}
        />
      </label>
      <label hidden={returning}>
        <strong>{Text("Your name or nickname")}</strong>
        <input name="name" autocapitalize="words" autocorrect="off" spellcheck={false} required={!returning} />
      </label>
      <label hidden={!returning}>
        <strong>{Text("Your personal code")}</strong>
        <input name="personal" {...CODE} required={returning} maxLength={40} data-first={returning || undefined} />
        <span class="muted">{Text("You got it when you first joined. Your teacher can look it up.")}</span>
      </label>
      <label class="own">
        <input type="checkbox" name="own" defaultChecked={first.own} />
        {Text("Remember me: nobody else uses this device")}
      </label>
      <p class="problem" role="alert">
        {problem}
      </p>
      <button type="submit" class="button primary" aria-disabled={busy || undefined}>
        {Text("Join")}
      </button>
      <Button action={other} />
    </form>
  );
}

type Filled = [string, string, string];
