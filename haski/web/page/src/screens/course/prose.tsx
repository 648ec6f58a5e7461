// A statement or a hint, from the build's HTML. Its code is coloured, and its examples can be copied.

import { type ComponentChildren, h } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { Text } from "../../runtime/texts";
import { CopyButton } from "../kit/copy-button";
import { Code, Listing } from "../kit/words";
import "./prose.css";

export function Prose({ html }: { html: string }) {
  return useMemo(
    () => <div class="prose">{within(new DOMParser().parseFromString(html, "text/html").body)}</div>,
    [html],
  );
}

const within = (element: Element): ComponentChildren => Array.from(element.childNodes, drawn);

function drawn(node: Node): ComponentChildren {
  const text = node.textContent ?? "";
  if (!(node instanceof Element)) return text;
  if (node.localName === "pre") return <Example text={text.trimEnd()} />;
  if (node.localName === "code") return <Code text={text} />;
  const attributes = Object.fromEntries(Array.from(node.attributes, ({ name, value }) => [name, value]));
  return h(node.localName === "h1" ? "h2" : node.localName, attributes, within(node));
}

function Example({ text }: { text: string }) {
  const code = useRef<HTMLDivElement>(null);
  const select = () => code.current && getSelection()?.selectAllChildren(code.current);
  return (
    <div class="example">
      <div ref={code}>
        <Listing text={text} />
      </div>
      <CopyButton text={text} label={Text("Copy")} kind="quiet" select={select} />
    </div>
  );
}
