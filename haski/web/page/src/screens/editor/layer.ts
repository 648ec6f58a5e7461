import { RangeSet, type RangeValue, StateEffect, StateField } from "@codemirror/state";

/** Things at places of the text, which are replaced all at once, and meanwhile move with it. */
export function layer<Value extends RangeValue>() {
  const replace = StateEffect.define<RangeSet<Value>>();
  const field = StateField.define<RangeSet<Value>>({
    create: () => RangeSet.empty,
    update: (before, { effects, changes }) => effects.find((one) => one.is(replace))?.value ?? before.map(changes),
  });
  return { field, replace };
}
