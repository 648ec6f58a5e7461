// What the teacher can put before a screen.

import { createPortal } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Text } from "../../runtime/texts";
import { Button } from "../kit/button";
import { allActions, useActions, useClient } from "../kit/client";
import { Icon } from "../kit/icons";
import { Mascot } from "../kit/mascot";
import { useModal } from "../kit/modal";

/** What is behind it stays as it is. It opens again if the browser closes it, as it does on a second Esc. */
export function Paused() {
  const modal = useModal(() => {});
  useStandstill();
  return createPortal(
    <dialog
      {...modal}
      class="paused"
      aria-labelledby="paused"
      onClose={({ currentTarget }) => currentTarget.isConnected && currentTarget.showModal()}
    >
      <div class="pause">
        <Mascot />
        <h1 id="paused">{Text("Eyes to the front, please")}</h1>
        <p>{Text("Your teacher has paused all screens. Your work is safe.")}</p>
      </div>
    </dialog>,
    document.body,
  );
}

export function Closed() {
  useStandstill();
  return (
    <div class="pause closed-task">
      <Icon name="lock" />
      <h1>{Text("This task is closed")}</h1>
      <p>{Text("Your teacher can open it. Whatever you have written for it is kept.")}</p>
      <div class="row">
        {useActions("all-tasks", "playground").map((action) => (
          <Button key={action.name} action={action} />
        ))}
      </div>
    </div>
  );
}

function useStandstill() {
  const client = useClient();
  const pause = allActions(client.state).find(({ icon }) => icon === "pause")?.name;
  useLayoutEffect(() => void (pause && client.act(pause)), [client, pause]);
}
