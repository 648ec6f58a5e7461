const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** For a menu or a toolbar: the arrows, Home and End go from button to button. */
export function moveFocus(event: KeyboardEvent) {
  const buttons = [...(event.currentTarget as Element).querySelectorAll("button")].filter((one) => one.offsetParent);
  const [here, step] = [buttons.indexOf(event.target as HTMLButtonElement), STEPS[event.key]];
  const next = step ? (here + step) % buttons.length : { Home: 0, End: -1 }[event.key];
  if (next === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  buttons.at(next)?.focus();
}
