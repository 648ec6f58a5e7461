import { useState } from "preact/hooks";
import { built } from "../../runtime/built";
import { Text } from "../../runtime/texts";
import { Button } from "../kit/button";
import { useClientState } from "../kit/client";
import { Dialog } from "../kit/dialog";
import { isPlain, keysOf, shownKey } from "../kit/keys";
import { Code, Listing, Words } from "../kit/words";
import "./help.css";

const ARROWS = ["Left", "Right", "Up", "Down"]; // which the board takes for itself, unless one draws

export function Help({ onClose }: { onClose: () => void }) {
  const [keys, setKeys] = useState(false);
  return (
    <Dialog title={Text("Help")} onClose={onClose} wide>
      <div class="row" data-first-within>
        <Button action={{ label: Text("The language"), icon: "code", on: !keys, run: () => setKeys(false) }} switch />
        <Button action={{ label: Text("Keys"), icon: "enter", on: keys, run: () => setKeys(true) }} switch />
      </div>
      <section class="help" tabIndex={0} aria-label={keys ? Text("Keys") : Text("The language")} key={keys}>
        {keys ? <Keys /> : <Language />}
      </section>
    </Dialog>
  );
}

function Language() {
  return Object.entries(built.help).map(([heading, topics]) => [
    <h3>{heading}</h3>,
    <dl class="topics">
      {topics.map(({ code, meaning, example }) => (
        <div key={code}>
          <dt>
            <Code text={code} />
          </dt>
          <dd>
            <Words text={meaning} />
          </dd>
          <dd class="example">
            <Listing text={example} />
          </dd>
        </div>
      ))}
    </dl>,
  ]);
}

function Keys() {
  const groups = Object.entries(useClientState().reply?.actions ?? {})
    .map(([heading, actions]) => ({ heading, actions: actions.filter((action) => keysOf(action).length) }))
    .filter(({ actions }) => actions.length);
  return (
    <>
      <p>
        {Text(
          "Tab goes from one part of the page to the next, also out of the editor. Pale keys work while the board is chosen.",
        )}
      </p>
      {groups.map(({ heading, actions }) => [
        <h3>{heading}</h3>,
        <dl class="keys">
          {actions.map((action) => (
            <div key={action.name}>
              <dt>{action.label}</dt>
              <dd>
                {keysOf(action)
                  .filter((key, number) => !(number && ARROWS.includes(key)))
                  .map((key) => (
                    <kbd key={key} class={isPlain(key) ? "muted" : undefined}>
                      {shownKey(key)}
                    </kbd>
                  ))}
              </dd>
            </div>
          ))}
        </dl>,
      ])}
    </>
  );
}
