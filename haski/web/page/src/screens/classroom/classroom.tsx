// The page as a class serves it: first the way in, and then the same Haski as anywhere.

import { useLayoutEffect, useState } from "preact/hooks";
import { sendWhatWasLeft } from "../../runtime/classroom/left-behind";
import { Lesson } from "../../runtime/classroom/lesson";
import { type Seat, seatOfTab } from "../../runtime/classroom/seats";
import { Client } from "../../runtime/client";
import { type Assets, loadAssets } from "../../runtime/python";
import { Page } from "../page";
import { Door } from "./join";
import { LessonContext, taskOf } from "./lesson";
import { PersonalCode } from "./personal";

const JOIN = /^#join=/; // the QR code's link
const AGAIN = 3_000; // milliseconds

export function Classroom({ adopt }: { adopt: (client: Client) => Client }) {
  const [assets] = useState(loadPatiently); // while the student types their name
  const [code] = useState(() => (JOIN.test(location.hash) ? location.hash.replace(JOIN, "") : ""));
  const [seated, setSeated] = useState(() => {
    // Whoever has entered the address may be the next student.
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    const seat = arrival?.type === "navigate" ? null : seatOfTab();
    return seat && begin(seat, assets, adopt);
  });
  const [isNew, setNew] = useState(false);
  const [, setState] = useState(seated?.lesson.state);
  useLayoutEffect(() => void sendWhatWasLeft(), [seated]);
  if (!seated) {
    const enter = (seat: Seat, isNew: boolean) => {
      setSeated(begin(seat, assets, adopt));
      setNew(isNew);
    };
    return <Door code={code} onEnter={enter} />;
  }
  const { lesson, client } = seated;
  lesson.onChange = () => setState(lesson.state);
  return (
    <LessonContext.Provider value={lesson}>
      <Page client={client} />
      {isNew && <PersonalCode seat={lesson.seat} onClose={() => setNew(false)} />}
    </LessonContext.Provider>
  );
}

function begin(seat: Seat, assets: Promise<Assets>, adopt: (client: Client) => Client) {
  if (JOIN.test(location.hash)) history.replaceState(null, "", "#");
  const lesson = new Lesson(seat);
  const client = adopt(new Client(lesson.outbox, () => assets));
  client.onCheck = ({ task, texts }) => lesson.noteCheck(task, texts);
  client.subscribe(() => {
    lesson.task = taskOf(client.state.reply?.view.route);
  });
  return { lesson, client };
}

/** Thirty devices fetch them at once, and a wireless network may drop some. */
async function loadPatiently(): Promise<Assets> {
  for (;;) {
    try {
      return await loadAssets();
    } catch {
      await new Promise((done) => setTimeout(done, AGAIN));
    }
  }
}
