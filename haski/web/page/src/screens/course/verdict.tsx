// What Check has found.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Text } from "../../runtime/texts";
import type { VerdictView } from "../../views";
import { announce } from "../kit/announce";
import { Button } from "../kit/button";
import { Mascot } from "../kit/mascot";
import { Words } from "../kit/words";
import { throwConfetti } from "./confetti";
import "./verdict.css";

/** `onShow` is called when one of its buttons is about to show something in the program. */
export function Verdict({ verdict, onShow }: { verdict: VerdictView | null; onShow: () => void }) {
  const card = useRef<HTMLElement>(null);
  const said = verdict ? `${verdict.headline}\n${verdict.text}` : "";
  const before = useRef(said); // one that was there when the page opened is no news
  useLayoutEffect(() => {
    if (said && said !== before.current) {
      announce(said);
      if (verdict?.passed && card.current) {
        card.current.querySelector<HTMLElement>(".verdict-buttons button")?.focus();
        throwConfetti(card.current);
      }
    }
    before.current = said;
  }, [said]);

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
      <div class="verdict-buttons row" onClickCapture={onShow}>
        {buttons.map((action, number) => (
          <Button key={action.name} action={action} kind={passed ? "good" : number ? "plain" : "primary"} />
        ))}
      </div>
    </section>
  );
}
