// The whole page: the frame, and in it the screen that the view asks for.

import "./kit/tokens.css";
import "./kit/base.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Client } from "../runtime/client";
import { Text } from "../runtime/texts";
import type { AppView } from "../views";
import { useIsClosed, useLesson } from "./classroom/lesson";
import { Closed } from "./classroom/stopped";
import { Strip } from "./classroom/strip";
import { Bench } from "./course/bench";
import { Overview } from "./course/overview";
import { Bars } from "./frame/bars";
import { Header } from "./frame/header";
import { Asking } from "./frame/questions";
import { followVisibleArea } from "./frame/visible-area";
import { ClientContext } from "./kit/client";
import { actOnKey } from "./kit/keys";
import { Mascot } from "./kit/mascot";
import { Notices, tell } from "./kit/notices";
import { Words } from "./kit/words";
import { MazeLab } from "./stage/maze-lab";
import "./page.css";

export function Page({ client }: { client: Client }) {
  const [, setState] = useState(client.state);
  useLayoutEffect(() => {
    client.onNotice = tell;
    client.subscribe(() => setState(client.state));
    addEventListener("keydown", (event) => actOnKey(client, event));
    followVisibleArea();
  }, [client]);

  const { reply } = client.state;
  const [main, lesson] = [useArrival(reply?.view), useLesson()];
  return (
    <ClientContext.Provider value={client}>
      <div class="page">
        <Header />
        {lesson && <Strip lesson={lesson} />}
        <Bars />
        <main ref={main} tabIndex={-1}>
          <Screen view={reply?.view} />
        </main>
        <Notices />
        {reply?.question && <Asking key={reply.question.title} question={reply.question} />}
      </div>
    </ClientContext.Provider>
  );
}

function Screen({ view }: { view: AppView | undefined }) {
  if (useIsClosed()(view?.route)) return <Closed />;
  if (view?.mazes) return <MazeLab view={view.mazes} />;
  const page = view?.course?.page;
  if (!view || !page) return <Pause headline={Text("Just a moment…")} />;
  if ("cards" in page) return <Overview overview={page} />;
  if ("task" in page) return <Bench key={view.route} bench={page.workbench} task={page.task} />;
  if ("notes" in page) return <Bench key="playground" bench={page} />;
  return "headline" in page ? <Pause headline={page.headline} trouble={page.text} /> : <Pause headline={page.text} />;
}

function Pause({ headline, trouble }: { headline: string; trouble?: string }) {
  return (
    <div class="pause">
      <Mascot mood={trouble ? "puzzled" : "busy"} />
      <h1>{headline}</h1>
      {trouble && <Words text={trouble} />}
    </div>
  );
}

/** As a new page would, each screen gives the tab its title, and the keys a place to begin. */
function useArrival(view: AppView | undefined) {
  const main = useRef<HTMLElement>(null);
  const headline = useRef<string>(null);
  useLayoutEffect(() => {
    const now = main.current?.querySelector("h1")?.textContent ?? "";
    if (now === headline.current) return;
    document.title = view?.route ? Text("{page} – Haski", { page: now }) : "Haski";
    if (headline.current !== null && document.activeElement === document.body) main.current?.focus();
    headline.current = now;
  });
  return main;
}
