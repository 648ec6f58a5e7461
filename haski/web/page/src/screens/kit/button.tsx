import type { Client } from "../../runtime/client";
import type { Action } from "../../views";
import { useClient } from "./client";
import { Icon } from "./icons";
import { keysOf, shownKey } from "./keys";
import { plainly, Words } from "./words";
import "./button.css";

/** One of the workspace's, or one that the page does by itself. */
export type AnyAction = Action | (Partial<Action> & { label: string; run: () => unknown });

export function run(client: Client, action: AnyAction) {
  if (action.enabled === false) return;
  if ("run" in action) action.run();
  else client.act(action.name);
}

interface Props {
  action: AnyAction | null | undefined;
  kind?: "primary" | "plain" | "quiet" | "good";
  shows?: "both" | "icon" | "label" | "stacked";
  /** It is on or off, or is one of several of which one is chosen. */
  switch?: boolean;
  class?: string;
}

/** One that is not enabled can still have the focus, which would otherwise be lost by pressing it. */
export function Button({ action, kind = "plain", shows = "both", ...props }: Props) {
  const client = useClient();
  if (!action) return null;
  const [key] = keysOf(action);
  const tip = plainly(action.tip || action.label);
  return (
    <button
      type="button"
      class={`button ${kind} shows-${shows} ${props.class ?? ""}`}
      data-action={action.name}
      title={key ? `${tip} (${shownKey(key)})` : tip}
      aria-disabled={action.enabled === false || undefined}
      aria-pressed={props.switch ? Boolean(action.on) : undefined}
      onClick={() => run(client, action)}
    >
      {shows !== "label" && action.icon && <Icon name={action.icon} />}
      <span class={shows === "icon" ? "unseen" : "label"}>
        <Words text={action.label} />
      </span>
    </button>
  );
}
