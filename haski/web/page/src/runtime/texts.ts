// The page's own texts, marked as in Python. Prefer a label that a view brings.
// A template is one literal in double quotes, and a whole sentence or label: the build and Babel look for it.

import { built } from "./built";

type Values = Record<string, string | number>;

const locale = built.language === "pseudo" ? "en" : built.language;

/** Text("Robot {number}", { number }). With `{count:,}`, a number's digits are grouped. */
export function Text(template: string, values: Values = {}): string {
  const worded = built.texts[template];
  return filled(typeof worded === "string" ? worded : template, values);
}

/** Plural("{count:,} tick", "{count:,} ticks", { count }) */
export function Plural(singular: string, plural: string, values: Values & { count: number }): string {
  const forms = built.texts[singular];
  const worded = typeof forms === "object" ? forms[new Intl.PluralRules(locale).select(values.count)] : undefined;
  return filled(worded ?? (values.count === 1 ? singular : plural), values);
}

function filled(template: string, values: Values): string {
  return template.replace(/\{(\w+)(:,)?\}/g, (_, name: string, grouped) =>
    grouped ? (values[name] ?? "").toLocaleString(locale) : String(values[name]),
  );
}
