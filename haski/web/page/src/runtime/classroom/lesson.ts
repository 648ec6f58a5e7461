// A student's tie to the class: one small request every few seconds sends what is new, and hears what is new.

import { Outbox } from "./outbox";
import { askToSync, type News, type Note, type Pass, type Refusal, unseats } from "./requests";
import { answerRollCalls, endStay, hasLeft, isSame, newSeat, type Seat, sit } from "./seats";

export interface LessonState {
  /** `away` is while the class does not answer. */
  work: "sent" | "sending" | "away";
  /** Why the class takes no work, if it has said so. */
  refusal: Refusal | null;
  tooLarge: string[];
  copies: string[];
  hand: boolean;
  notes: Note[];
  paused: boolean;
  closed: string[];
  /** The class has other tasks than this page. */
  outdated: boolean;
}

const EVERY = { seen: 2_000, hidden: 20_000, soon: 250 }; // milliseconds
const LONGEST_SILENT_PAUSE = 20_000; // milliseconds without the class, after which the screen is free again
const NO_NEWS = { hand: false, notes: [], paused: false, closed: [], tasks: 0 };

export class Lesson {
  readonly outbox: Outbox;
  state: LessonState;
  onChange = () => {};
  /** The name of the one in view. */
  task: string | null = null;
  private news: Pick<News, "hand" | "notes" | "paused" | "closed" | "tasks"> = NO_NEWS;
  private answer: "news" | Refusal | null = "news"; // the last
  private firstTasks: number | undefined;
  private heard = 0; // when
  private written = true; // since the last request began
  private exchanging = Promise.resolve();
  private timer = 0;
  private over = false;

  constructor(seat: Seat) {
    sit(seat);
    this.outbox = new Outbox(seat);
    this.state = this.look();
    this.outbox.onWrite = () => {
      if (this.written) return;
      this.written = true;
      this.show();
    };
    answerRollCalls(() => this.seat);
    addEventListener("storage", () => this.isOver());
    addEventListener("online", () => this.exchange());
    addEventListener("pageshow", () => this.isOver());
    document.addEventListener("visibilitychange", () => this.exchange()); // which is also the last word of a tab
    addEventListener("beforeunload", (event) => {
      if (this.over || this.isSafe)
        event.stopImmediatePropagation(); // the client's warning knows of no class
      else if (this.state.work === "away" && this.outbox.namesOf("unsent").length) event.preventDefault();
    });
    void this.exchange();
  }

  get seat(): Seat {
    return this.outbox.seat;
  }

  get unseated(): boolean {
    return unseats(this.state.refusal);
  }

  noteCheck(task: string, texts: Record<string, string>) {
    this.outbox.addCheck(task, texts);
    this.hurry();
  }

  setHand(up: boolean) {
    this.outbox.setHand(up);
    this.hurry();
  }

  markRead({ id }: Note) {
    this.outbox.markRead(id);
    this.hurry();
  }

  forgetCopy(name: string) {
    this.outbox.forgetCopy(name);
    this.show();
  }

  /** One at a time. */
  exchange(): Promise<void> {
    this.exchanging = this.exchanging.then(() => this.exchangeNow()).catch(reportError);
    return this.exchanging;
  }

  /** With a new personal code, or as a new student, who `brings` the work. */
  async joinAgain(pass: Pass, own: boolean, brings: boolean) {
    const seat = newSeat(pass, own);
    if (isSame(seat, this.seat)) {
      this.outbox.seat = seat;
      sit(seat);
      return this.exchange();
    }
    if (brings) {
      const outbox = new Outbox(seat);
      const files = Object.fromEntries(this.outbox.latest());
      outbox.write(files);
      await sendAll(outbox);
      if (!outbox.waiting && !outbox.namesOf("refused").length) this.outbox.clear();
    }
    endStay(this.seat);
    this.end(seat);
  }

  /** What the class does not have stays in the browser, out of sight, and goes to the class from the next page. */
  async leave() {
    await Promise.race([this.exchange(), new Promise((done) => setTimeout(done, EVERY.seen))]);
    endStay(this.seat);
    this.outbox.takeStock(); // another tab may have written
    if (this.isSafe) this.outbox.clear();
    this.end(null);
  }

  /** Whether the class has all the work. */
  get isSafe(): boolean {
    return !(this.written || this.outbox.waiting || this.unseated || this.state.tooLarge.length);
  }

  private async exchangeNow() {
    clearTimeout(this.timer);
    if (this.isOver()) return;
    this.written = false;
    const [sending, take] = this.outbox.pack(this.task, document.hidden);
    const answer = await askToSync(sending, this.seat);
    if (this.isOver()) return;
    if (answer && "revision" in answer) {
      take(answer);
      this.firstTasks ??= answer.tasks;
      this.outbox.seat = { ...this.seat, name: answer.name };
      [this.answer, this.news, this.heard] = ["news", answer, performance.now()];
    } else this.answer = answer?.code === "too-often" ? this.answer : answer;
    this.show();
    const backlog = this.answer === "news" && !this.written && this.outbox.waiting;
    const resting = document.hidden ? !this.outbox.waiting : this.unseated;
    this.exchangeIn(backlog ? EVERY.soon * 2 : resting ? EVERY.hidden : EVERY.seen);
  }

  private exchangeIn(milliseconds: number) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.exchange(), milliseconds);
  }

  private hurry() {
    this.written = true;
    this.show();
    this.exchangeIn(EVERY.soon);
  }

  private isOver(): boolean {
    if (!this.over && hasLeft(this.seat)) this.end(null);
    return this.over;
  }

  /** A new page forgets all of the last student, down to what Undo knows. */
  private end(next: Seat | null) {
    this.over = true;
    sit(next);
    document.body.hidden = true;
    history.replaceState(null, "", "#");
    location.reload();
  }

  private look(): LessonState {
    const [{ hand, read, copies }, { answer, news }] = [this.outbox.ledger, this];
    const heard = answer === "news" || performance.now() - this.heard < LONGEST_SILENT_PAUSE;
    return {
      work: answer !== "news" ? "away" : this.written || !this.heard || this.outbox.waiting ? "sending" : "sent",
      refusal: answer === "news" ? null : answer,
      tooLarge: this.outbox.namesOf("refused"),
      copies,
      hand: hand?.up ?? news.hand,
      notes: news.notes.filter(({ id }) => !read.includes(id)),
      paused: news.paused && heard,
      closed: news.closed,
      outdated: news.tasks !== (this.firstTasks ?? news.tasks),
    };
  }

  private show() {
    this.state = this.look();
    this.onChange();
  }
}

/** Of a student who is not at this page. Returns null if the class was not reached, else whether it took all. */
export async function sendAll(outbox: Outbox): Promise<boolean | null> {
  do {
    const [sending, take] = outbox.pack(null, true);
    const answer = await askToSync(sending, outbox.seat);
    if (!answer || !("revision" in answer)) return unseats(answer) ? false : null;
    take(answer);
  } while (outbox.waiting);
  return !outbox.namesOf("refused").length;
}
