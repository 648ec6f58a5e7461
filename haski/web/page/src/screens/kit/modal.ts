import { useLayoutEffect, useRef } from "preact/hooks";

/** The properties of a `<dialog>` that is open for as long as it is drawn. Esc or a click beside it asks to close it. */
export function useModal(onClose: () => void) {
  const ref = useRef<HTMLDialogElement>(null);
  const pressedBeside = useRef(false); // so that selecting a text may end outside
  useLayoutEffect(() => {
    const [dialog, before] = [ref.current, document.activeElement];
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-first], [data-first-within] button")?.focus();
    return () => {
      dialog?.close();
      if (before instanceof HTMLElement) before.focus({ preventScroll: true });
    };
  }, []);
  return {
    ref,
    onCancel(event: Event) {
      if (event.target !== ref.current) return; // it is a file chooser's
      event.preventDefault();
      onClose();
    },
    onPointerDown({ target }: Event) {
      pressedBeside.current = target === ref.current;
    },
    onClick: ({ target }: Event) => target === ref.current && pressedBeside.current && onClose(),
  };
}
