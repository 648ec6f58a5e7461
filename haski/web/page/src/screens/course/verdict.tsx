// What Check has found.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Text } from "../../runtime/texts";
import type { VerdictView } from "../../views";
import { announce } from "../kit/announce";
import { Button } from "../kit/button";
import { useAction, useClient } from "../kit/client";
import { reducedMotion } from "../kit/looks";
import { Mascot } from "../kit/mascot";
import { Words } from "../kit/words";
import { throwConfetti } from "./confetti";
import "./verdict.css";

export function Verdict({ verdict }: { verdict: VerdictView | null }) {
  const card = useRef<HTMLElement>(null);
  const [client, reset] = [useClient(), useAction("reset")];
  const said = verdict ? `${verdict.headline}\n${verdict.text}` : "";
  const before = useRef(said); // one that was there when the page opened is no news
  useLayoutEffect(() => {
    if (said && said !== before.current) {
      announce(said);
      if (verdict?.passed) requestAnimationFrame(celebrate); // by then a phone has made room for the card
    }
    before.current = said;
  }, [said]);

  function celebrate() {
    card.current?.querySelector<HTMLElement>(".verdict-buttons button")?.focus();
    if (!card.current || reducedMotion()) return;
    throwConfetti(card.current);
    if (!reset?.enabled) client.act("play"); // whoever has not watched the run yet, does now
  }

  if (!verdict) return null;
  const { passed, headline, text, buttons, close } = verdict;
  return (
    <section ref={card} class={passed ? "verdict passed" : "verdict"} aria-label={Text("What Check found")}>
      <div class="row">
        <Mascot mood={passed ? "glad" : "puzzled"} />
        <h2>{headline}</h2>
        <Button action={close} kind="quiet" shows="icon" />
      </div>
      <p tabIndex={passed ? undefined : 0}>
        <Words text={text} />
      </p>
      <div class="verdict-buttons row">
        {buttons.map((action, number) => (
          <Button key={action.name} action={action} kind={passed ? "good" : number ? "plain" : "primary"} />
        ))}
      </div>
    </section>
  );
}
