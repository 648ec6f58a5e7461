// Below the header: who is here, where their work is, the hand, and what the class has to say.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Lesson } from "../../runtime/classroom/lesson";
import { WORK } from "../../runtime/classroom/outbox";
import { Text } from "../../runtime/texts";
import { Button } from "../kit/button";
import { useClient } from "../kit/client";
import { Dialog } from "../kit/dialog";
import { Icon } from "../kit/icons";
import { Words } from "../kit/words";
import { JoinForm } from "./join";
import { Leaving, PersonalCode } from "./personal";
import { Paused } from "./stopped";
import "./strip.css";

type Asked = "code" | "leaving" | "joining" | null;

let ask: (asked: Asked) => void = () => {};

/** In place of the workspace's, which knows of no class. */
export const leaveAction = () => ({ label: Text("Leave this computer…"), icon: "leave", run: () => ask("leaving") });

/** In place of when the work was last taken along. */
export function whereTheWorkIs({ state, outbox }: Lesson): string {
  if (state.work !== "away") return Text("Your work is sent to your class as you type. You need not hand it in.");
  return outbox.keeping
    ? Text("Your work is saved in this browser, and is sent when your class can be reached again.")
    : Text("This browser does not keep your work. Take it along before you close this page.");
}

export function Strip({ lesson }: { lesson: Lesson }) {
  const { state, seat, outbox, unseated } = lesson;
  const [asked, setAsked] = useState<Asked>(null);
  const close = () => setAsked(null);
  ask = setAsked;
  useLayoutEffect(() => void (state.paused && close()), [state.paused]);
  const work = state.tooLarge.length ? "away" : state.work;
  const [icon, said] = {
    sent: ["check", Text("Sent to your class")],
    sending: ["up", Text("Sending…")],
    away: ["info", outbox.keeping ? Text("Saved here, not sent yet") : Text("Not sent yet")],
  }[work] as [string, string];
  const hand = {
    label: state.hand ? Text("Lower my hand") : Text("I need help"),
    icon: "hand",
    run: () => lesson.setHand(!state.hand),
  };
  return (
    <section class="class-news" aria-label={Text("Your class")}>
      <div class="strip row">
        <Button
          action={{ label: seat.name, icon: "person", tip: Text("Your personal code"), run: () => ask("code") }}
          kind="quiet"
          class="who"
        />
        <span class={`work row ${work}`} title={whereTheWorkIs(lesson)}>
          <Icon name={icon} />
          {said}
        </span>
        {!unseated && <Button action={hand} class={state.hand ? "hand up" : "hand"} />}
      </div>
      <Messages lesson={lesson} />
      {asked === "code" && <PersonalCode seat={seat} onClose={close} leave={leaveAction()} />}
      {asked === "leaving" && <Leaving lesson={lesson} onClose={close} />}
      {asked === "joining" && <JoiningAgain lesson={lesson} onClose={close} />}
      {state.paused && <Paused />}
    </section>
  );
}

function Messages({ lesson }: { lesson: Lesson }) {
  const client = useClient();
  const { refusal, notes, copies, tooLarge, hand, work, outdated } = lesson.state;
  const [[note], [copy], [large]] = [notes, copies, tooLarge];
  const show = (copy: string) => {
    lesson.forgetCopy(copy);
    void client.send({ do: "show_copy", path: WORK + copy });
  };
  return (
    <>
      {refusal && (
        <div class="bar row" role="alert">
          <Words text={unseatedText(refusal.code) ?? refusal.message} />
          {lesson.unseated && <Button action={{ label: Text("Join again"), run: () => ask("joining") }} />}
        </div>
      )}
      {hand && work === "away" && !refusal && (
        <div class="bar row" role="alert">
          {Text("I can't reach your class just now, so your teacher may not see your hand. Raise your real one!")}
        </div>
      )}
      {outdated && (
        <div class="bar row" role="alert">
          {Text("Your teacher has changed the tasks.")}
          <Button action={{ label: Text("Load the page again"), icon: "turn", run: () => location.reload() }} />
        </div>
      )}
      {large && (
        <div class="bar row" role="alert">
          <Words text={Text("Your class has no room for `{name}`. It is only in this browser.", { name: large })} />
        </div>
      )}
      {note && (
        <div class="bar row teachers" role="alert" key={note.id}>
          <div>
            <strong>{Text("A note from your teacher")}</strong>
            <p tabIndex={0}>
              <Words text={note.text} />
            </p>
          </div>
          <Button action={{ label: Text("OK"), run: () => lesson.markRead(note) }} kind="primary" />
        </div>
      )}
      {copy && (
        <div class="bar row" role="alert" key={copy}>
          <Words
            text={Text("You changed `{name}` on two devices. Both versions are kept.", {
              name: copy.replace(/.*\/|-brought(-\d+)*(?=\.\w+$)/g, ""),
            })}
          />
          <span class="remedies row">
            <Button action={{ label: Text("Show the other"), run: () => show(copy) }} />
            <Button
              action={{ label: Text("Close"), icon: "cross", run: () => lesson.forgetCopy(copy) }}
              kind="quiet"
              shows="icon"
            />
          </span>
        </div>
      )}
    </>
  );
}

function unseatedText(reason: string): string | undefined {
  return {
    renewed: Text(
      "This device has been signed out. Ask your teacher for your new personal code. Your work is still here.",
    ),
    removed: Text(
      "Your teacher has removed you from the class, or deleted it. Your work is still here, and you can take it along.",
    ),
    "other-class": Text(
      "Your class is not at this address any more. Your work is still here, and you can take it along.",
    ),
  }[reason];
}

function JoiningAgain({ lesson, onClose }: { lesson: Lesson; onClose: () => void }) {
  const renewed = lesson.state.refusal?.code === "renewed";
  const text = renewed ? null : Text("If you join with a class code and a name, the work on this page comes along.");
  return (
    <Dialog title={Text("Join again")} text={text} onClose={onClose}>
      <JoinForm
        returning={renewed}
        own={lesson.seat.own}
        onJoin={(pass, own, isNew) => lesson.joinAgain(pass, own, isNew).then(onClose)}
      />
    </Dialog>
  );
}
