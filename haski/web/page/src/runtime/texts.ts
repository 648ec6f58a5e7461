// The page's own texts, marked as in Python. Prefer a label that a view brings.
// A template is one literal in double quotes, and a whole sentence or label: the build and Babel look for it.

import { built } from "./built";

type Values = Record<string, string | number>;

/** Text("Robot {number}", { number }). With `{count:,}`, a number's digits are grouped. */
export function Text(template: string, values: Values = {}): string {
  return filled(worded(template) ?? template, values);
}

/** TextAs("button", "Start"), for a text whose English has two meanings. */
export function TextAs(context: string, template: string, values: Values = {}): string {
  return filled(worded(`${context}|${template}`) ?? template, values);
}

/** Plural("{count:,} tick", "{count:,} ticks", { count }) */
export function Plural(singular: string, plural: string, values: Values & { count: number }): string {
  const forms = built.texts[singular];
  const form = typeof forms === "object" ? forms[new Intl.PluralRules(built.tag).select(values.count)] : undefined;
  return filled(form ?? (values.count === 1 ? singular : plural), values);
}

/** With its digits grouped, as the language writes it. */
export const grouped = (number: number) => withSigns(number.toLocaleString("en"));

const withSigns = (english: string) => english.replace(/[,.]/g, (sign) => built.signs[sign] ?? sign);

function worded(key: string): string | undefined {
  const found = built.texts[key];
  return typeof found === "string" ? found : undefined;
}

function filled(template: string, values: Values): string {
  return template.replace(/\{(\w+)(:,)?\}/g, (_, name: string, grouping) => {
    const value = values[name] ?? "";
    return typeof value === "string" ? value : grouping ? grouped(value) : withSigns(String(value));
  });
}
