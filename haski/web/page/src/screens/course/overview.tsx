// All the tasks at a glance, and the one step to take next.

import { built } from "../../runtime/built";
import { Text } from "../../runtime/texts";
import type { Card, OverviewView } from "../../views";
import { Progress } from "../frame/header";
import { Button } from "../kit/button";
import { useAction, useActions, useClient } from "../kit/client";
import { Icon } from "../kit/icons";
import { Mascot } from "../kit/mascot";
import { Picture } from "../stage/picture";
import "./overview.css";

export function Overview({ overview: { headline, line, solved, go, cards, chosen } }: { overview: OverviewView }) {
  const client = useClient();
  const [keeping, takeAlong] = [client.state.reply?.view.keeping, useAction("take-along")];
  return (
    <div class="overview">
      <div class="welcome">
        <Mascot mood={solved === cards.length ? "glad" : "calm"} />
        <div class="greeting">
          <h1>{headline}</h1>
          <p>{line}</p>
          <Progress solved={solved} tasks={cards.length} />
        </div>
        <Button action={go} kind="primary" />
      </div>
      <ol class="cards">
        {cards.map((card, number) => (
          <li key={card.open.name}>
            <TaskCard
              card={{ ...card, picture: card.picture ?? firstPicture(number) }}
              number={number + 1}
              next={number === chosen}
            />
          </li>
        ))}
      </ol>
      <div class="elsewhere">
        {useActions("playground", "mazes").map(({ name, label, icon, tip }) => (
          <button key={name} type="button" class="card panel" onClick={() => client.act(name)}>
            <Icon name={icon} />
            <strong>{label}</strong>
            <span class="muted">{tip}</span>
          </button>
        ))}
      </div>
      <div class="keeping row">
        <p class="muted">{keeping?.text}</p>
        {keeping?.only_here && <Button action={takeAlong} />}
      </div>
    </div>
  );
}

/** The build's, until Python has made the task's worlds. */
function firstPicture(number: number): Card["picture"] {
  const page = built.views[""]?.view.course?.page;
  return (page && "cards" in page && page.cards[number]?.picture) || null;
}

function TaskCard({ card, number, next }: { card: Card; number: number; next: boolean }) {
  const client = useClient();
  const { title, standing, changed, said, picture, open } = card;
  const badge = { new: "", begun: "pencil", solved: changed ? "history" : "check", broken: "warning" }[standing];
  return (
    <button
      type="button"
      class={`card panel ${standing}`}
      title={said}
      aria-current={next && "step"}
      onClick={() => client.act(open.name)}
    >
      <span class="picture muted">
        {typeof picture === "string" ? picture : picture && <Picture scene={picture} />}
      </span>
      <span class="name row">
        <span class="number">{number}</span> <strong>{title}</strong>
      </span>
      {next && standing !== "solved" && <span class="next-up">{Text("Next up")}</span>}
      {badge && (
        <span class="badge">
          <Icon name={badge} />
          <span class="unseen">{said}</span>
        </span>
      )}
    </button>
  );
}
