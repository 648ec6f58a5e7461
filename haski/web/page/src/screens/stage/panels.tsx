// What the watched robot senses, and what it still has to do.

import { useMemo } from "preact/hooks";
import { Text } from "../../runtime/texts";
import type { CallRow, Lamp, MemoryView } from "../../views";
import { useClient } from "../kit/client";
import { Icon } from "../kit/icons";
import { Code, plainly } from "../kit/words";
import "./panels.css";

/** A tap on a lamp says what its sensor means. */
export function Lamps({ lamps }: { lamps: Lamp[] }) {
  const client = useClient();
  return (
    <ul class="lamps" aria-label={Text("Sensors")}>
      {lamps.map(({ sensor, holds, tip }) => (
        <li key={sensor} class={client.state.writing?.text.includes(sensor) ? "used" : ""}>
          <button type="button" class={holds ? "lit" : ""} title={plainly(tip)} onClick={() => client.onNotice(tip)}>
            <Icon name={holds ? "check" : "cross"} />
            <span translate={false}>{sensor}</span>
            <span class="unseen">{holds ? Text("true") : Text("false")}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

/** The innermost call is on top, as on a stack of cards. */
export function Memory({ memory: { title, robot, roomy, calls, waiting, last_line } }: { memory: MemoryView }) {
  return (
    <section
      class={roomy ? "memory roomy" : "memory"}
      style={{ "--robot": `var(--robot-${robot % 6})` }}
      aria-label={title}
      tabIndex={0}
    >
      <p class="memory-title">
        <b>{title}</b> {waiting}
      </p>
      <ol>
        {calls.map((call, above) => (
          <Call key={calls.length - above} call={call} />
        ))}
      </ol>
      {last_line && <p class="muted">{last_line}</p>}
    </section>
  );
}

/** Most rows are the same from frame to frame. */
function Call({ call: { name, to_do } }: { call: CallRow }) {
  return (
    <li>
      <b translate={false}>{name}</b>
      {useMemo(
        () => (
          <Code text={to_do} />
        ),
        [to_do],
      )}
    </li>
  );
}
