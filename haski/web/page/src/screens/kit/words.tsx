import { coloursOf } from "./roles";
import "./words.css";

export const plainly = (text: string) => text.replaceAll("`", "");

/** A text of the workspace's, in which code stands between backticks. */
export function Words({ text }: { text: string }) {
  return (
    <span class="words">{text.split(/`([^`\n]+)`/).map((part, odd) => (odd % 2 ? <code>{part}</code> : part))}</span>
  );
}

/** A program or a part of one, in the editor's colours. */
export function Code({ text }: { text: string }) {
  const colours = coloursOf(text);
  return (
    <code translate={false}>
      {colours.flatMap(({ role, start, end }, number) => [
        text.slice(colours[number - 1]?.end ?? 0, start),
        <span class={`role-${role}`}>{text.slice(start, end)}</span>,
      ])}
      {text.slice(colours.at(-1)?.end ?? 0)}
    </code>
  );
}

/** A whole program. Its type gets a little smaller before a line is broken, and the rest of that line is set in. */
export function Listing({ text }: { text: string }) {
  const lines = text.trimEnd().split("\n");
  const longest = lines.reduce((most, line) => Math.max(most, line.length), 1);
  return (
    <pre class="listing" style={{ "--longest": longest }}>
      {lines.map((line) => (
        <span style={{ "--hanging": `${Math.min(line.search(/\S|$/), 12) + 4}ch` }}>
          <Code text={line || " "} />
        </span>
      ))}
    </pre>
  );
}
