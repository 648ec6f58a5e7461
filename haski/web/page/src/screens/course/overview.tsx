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

export function Overview({ overview }: { overview: OverviewView }) {
  const client = useClient();
  const { python, returning, reply } = client.state;
  const [keeping, takeAlong] = [reply?.view.keeping, useAction("take-along")];
  const { headline, line, solved, go, cards, chapters, chosen } = overview;
  const known = python === "ready" || !returning; // the build knows nothing of saved work, which must not look lost
  const list = (first: number, size: number) => (
    <ol class="cards" start={first + 1}>
      {cards.slice(first, first + size).map((card, within) => (
        <li key={card.open.name}>
          <TaskCard card={card} index={first + within} next={known && first + within === chosen} />
        </li>
      ))}
    </ol>
  );
  return (
    <div class="overview">
      <div class={known ? "welcome" : "welcome unknown"}>
        <Mascot mood={solved === cards.length ? "glad" : "calm"} />
        <div class="greeting">
          <h1>{known ? headline : Text("Welcome back!")}</h1>
          <p>{known ? line : Text("Looking for your work…")}</p>
          <Progress solved={solved} tasks={cards.length} />
        </div>
        <Button action={go} kind="primary" />
      </div>
      <div class="chapters">
        {chapters.map(({ title, first, size, solved, said }) => (
          <section key={first} class={solved === size ? "chapter done" : "chapter"} style={{ "--size": size }}>
            <div class="row">
              <h2>{title}</h2>
              {known && solved > 0 && <span class="said">{said}</span>}
            </div>
            {list(first, size)}
          </section>
        ))}
        {chapters.length === 0 && list(0, cards.length)}
      </div>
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
        <p class="muted">{known && keeping?.text}</p>
        {keeping?.only_here && <Button action={takeAlong} />}
      </div>
    </div>
  );
}

/** The build's, until Python has made the task's worlds. */
function firstPicture(index: number): Card["picture"] {
  const page = built.views[""]?.view.course?.page;
  return (page && "cards" in page && page.cards[index]?.picture) || null;
}

function TaskCard({ card, index, next }: { card: Card; index: number; next: boolean }) {
  const client = useClient();
  const { title, standing, changed, said, open } = card;
  const picture = card.picture ?? firstPicture(index);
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
        <span class="number">{index + 1}</span> <strong>{title}</strong>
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
