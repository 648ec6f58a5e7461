// All the tasks at a glance, and the one step to take next.

import { built } from "../../runtime/built";
import { routeOf } from "../../runtime/first-views";
import { Text } from "../../runtime/texts";
import type { Action, Card, OverviewView } from "../../views";
import { useIsClosed, useLesson } from "../classroom/lesson";
import { whereTheWorkIs } from "../classroom/strip";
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
  const [lesson, isClosed] = [useLesson(), useIsClosed()];
  const closed = overview.cards.map(({ open }) => isClosed(routeOf(open.name, "")));
  const { headline, line, solved, go, cards, chapters, chosen } = lesson ? inClass(overview, closed) : overview;
  const known = python === "ready" || !returning; // the build knows nothing of saved work, which must not look lost
  const list = (first: number, size: number) => (
    <ol class="cards" start={first + 1}>
      {cards.slice(first, first + size).map((card, within) => (
        <li key={card.open.name}>
          <TaskCard
            card={card}
            index={first + within}
            next={known && first + within === chosen}
            closed={closed[first + within]}
          />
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
        <p class="muted">{lesson ? whereTheWorkIs(lesson) : known && keeping?.text}</p>
        {keeping?.only_here && !lesson && <Button action={takeAlong} />}
      </div>
    </div>
  );
}

/** Nobody hands in, and the next step is never a closed task. */
function inClass(overview: OverviewView, closed: boolean[]): Omit<OverviewView, "go"> & { go: Action | null } {
  const { cards, chosen, solved } = overview;
  if (!closed[chosen])
    return built.name && solved < cards.length ? { ...overview, line: Text("Tasks from your teacher.") } : overview;
  const next = cards.findIndex(({ standing }, index) => !closed[index] && standing !== "solved");
  const open = cards[next]?.open;
  const go = open ? { ...open, label: Text("Open task {number}", { number: next + 1 }), icon: "play" } : null;
  return { ...overview, line: Text("Your teacher has closed some of the tasks."), go, chosen: next };
}

/** The build's, until Python has made the task's worlds. */
function firstPicture(index: number): Card["picture"] {
  const page = built.views[""]?.view.course?.page;
  return (page && "cards" in page && page.cards[index]?.picture) || null;
}

function TaskCard({
  card,
  index,
  next,
  closed,
}: {
  card: Card;
  index: number;
  next: boolean;
  closed: boolean | undefined;
}) {
  const client = useClient();
  const { title, standing, changed, said, open } = card;
  const picture = card.picture ?? firstPicture(index);
  const badge = { new: "", begun: "pencil", solved: changed ? "history" : "check", broken: "warning" }[standing];
  return (
    <button
      type="button"
      class={`card panel ${standing} ${closed ? "closed" : ""}`}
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
      {closed && (
        <span class="next-up row">
          <Icon name="lock" />
          {Text("Closed")}
        </span>
      )}
      {badge && (
        <span class="badge">
          <Icon name={badge} />
          <span class="unseen">{said}</span>
        </span>
      )}
    </button>
  );
}
