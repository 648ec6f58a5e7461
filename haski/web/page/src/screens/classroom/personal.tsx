// The personal code, and leaving.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Lesson } from "../../runtime/classroom/lesson";
import type { Seat } from "../../runtime/classroom/seats";
import { Text } from "../../runtime/texts";
import { type AnyAction, Button } from "../kit/button";
import { useAction, useClient } from "../kit/client";
import { Dialog } from "../kit/dialog";

export function PersonalCode({ seat, onClose, leave }: { seat: Seat; onClose: () => void; leave?: AnyAction }) {
  return (
    <Dialog title={Text("Hello, {name}!", { name: seat.name })} onClose={onClose}>
      <Code seat={seat} />
      <div class="answers row" data-first-within>
        <Button action={{ label: Text("OK"), run: onClose }} kind="primary" />
        <Button action={leave} />
      </div>
    </Dialog>
  );
}

export function Leaving({ lesson, onClose }: { lesson: Lesson; onClose: () => void }) {
  const [client, takeAlong] = [useClient(), useAction("take-along")];
  const [busy, setBusy] = useState(false);
  useLayoutEffect(() => void lesson.exchange(), [lesson]);
  const { isSafe, unseated, state, outbox } = lesson;
  const onlyHere = !isSafe && (unseated || state.tooLarge.length > 0 || !outbox.keeping);
  const text = isSafe
    ? Text("Your class has all your work. Leaving removes it from this browser, so that the next person starts fresh.")
    : onlyHere
      ? Text("Your class does not have all your work. Take it along before you leave.")
      : Text(
          "Some of your work has not reached your class yet. If you leave now, it stays hidden in this browser, and is sent when this page can reach the class again. To be sure, take it along too.",
        );
  const leave = {
    label: Text("Leave"),
    icon: "leave",
    enabled: !busy,
    run: () => {
      setBusy(true);
      return lesson.leave();
    },
  };
  const zip = takeAlong && {
    ...takeAlong,
    run: () => {
      onClose();
      client.act(takeAlong.name);
    },
  };
  return (
    <Dialog title={Text("Leave this computer?")} text={text} onClose={onClose}>
      {!unseated && <Code seat={lesson.seat} />}
      <div class="answers row" data-first-within>
        {onlyHere && <Button action={zip} kind="primary" />}
        <Button action={leave} kind={onlyHere ? "plain" : "primary"} />
        {!onlyHere && <Button action={zip} />}
        <Button action={{ label: Text("Cancel"), run: onClose }} />
      </div>
    </Dialog>
  );
}

function Code({ seat }: { seat: Seat }) {
  return (
    <>
      <p>
        {Text(
          "This is your personal code. It brings your work to another device, or to the next lesson. Write it down, and keep it to yourself.",
        )}
      </p>
      <p class="personal-code" translate={false}>
        {seat.personal}
      </p>
    </>
  );
}
