import { createPortal } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type AnyAction, run } from "./button";
import { useClient } from "./client";
import { Icon } from "./icons";
import { keysOf, shownKey } from "./keys";
import { useModal } from "./modal";
import { moveFocus } from "./roving";
import "./menu.css";

const MARGIN = 8; // pixels

interface Props {
  label: string;
  icon?: string;
  shows?: "both" | "icon";
  /** A line parts them. An action that is `on` gets a tick. */
  groups: AnyAction[][];
  /** A sentence above them. */
  note?: string;
  class?: string;
}

export function Menu({ label, icon = "menu", shows = "icon", ...props }: Props) {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  return (
    <>
      <button
        type="button"
        ref={button}
        class={`button quiet shows-${shows} ${props.class ?? ""}`}
        title={label}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => setOpen(true)}
      >
        <Icon name={icon} />
        <span class={shows === "icon" ? "unseen" : "label"}>{label}</span>
      </button>
      {open && button.current && <List {...props} label={label} at={button.current} onClose={() => setOpen(false)} />}
    </>
  );
}

function List({ label, groups, note, at, onClose }: Props & { at: HTMLElement; onClose: () => void }) {
  const [client, modal] = [useClient(), useModal(onClose)];
  useLayoutEffect(() => {
    const [list, { right, top, bottom }] = [modal.ref.current as HTMLElement, at.getBoundingClientRect()];
    const below = bottom + list.offsetHeight + MARGIN < innerHeight;
    list.style.left = `${Math.max(MARGIN, right - list.offsetWidth)}px`;
    list.style.top = `${below ? bottom : Math.max(MARGIN, top - list.offsetHeight)}px`;
  }, [at]);

  const item = (action: AnyAction) => (
    <button
      type="button"
      role="menuitem"
      data-action={action.name}
      aria-current={action.on || undefined}
      aria-disabled={action.enabled === false || undefined}
      onClick={() => {
        if (action.enabled !== false) onClose();
        run(client, action);
      }}
    >
      <Icon name={action.on ? "check" : (action.icon ?? "")} />
      {action.label}
      <span class="key" aria-hidden="true">
        {shownKey(keysOf(action)[0])}
      </span>
    </button>
  );
  return createPortal(
    <dialog {...modal} class="menu panel" aria-label={label}>
      {note && <p class="muted">{note}</p>}
      <div role="menu" aria-label={label} onKeyDown={moveFocus}>
        {groups.filter((group) => group.length).map((group, number) => [number > 0 && <hr />, group.map(item)])}
      </div>
    </dialog>,
    document.body,
  );
}
