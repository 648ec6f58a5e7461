import { type ComponentChildren, createPortal } from "preact";
import { useId } from "preact/hooks";
import { Text } from "../../runtime/texts";
import { Button } from "./button";
import { useModal } from "./modal";
import { Words } from "./words";
import "./dialog.css";

interface Props {
  title: string;
  /** It is read out with the title. */
  text?: string | null;
  onClose: () => void;
  wide?: boolean;
  children: ComponentChildren;
}

/** The focus begins on what has `data-first`, or on the first button of what has `data-first-within`. */
export function Dialog({ title, text, onClose, wide, children }: Props) {
  const id = useId();
  return createPortal(
    <dialog
      {...useModal(onClose)}
      class={wide ? "dialog panel wide" : "dialog panel"}
      aria-labelledby={id}
      aria-describedby={text ? `${id}-text` : undefined}
    >
      <div class="dialog-head row">
        <h2 id={id}>
          <Words text={title} />
        </h2>
        <Button action={{ label: Text("Close"), icon: "cross", run: onClose }} kind="quiet" shows="icon" />
      </div>
      <div class="dialog-body">
        {text && (
          <p id={`${id}-text`}>
            <Words text={text} />
          </p>
        )}
        {children}
      </div>
    </dialog>,
    document.body,
  );
}
