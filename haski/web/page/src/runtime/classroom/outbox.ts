// One student's work in this browser, and what of it the class has yet to get. All their tabs share it.
//
// Nothing is merged here. Each change of a file gets a number, by which the server knows one that is sent again, and
// goes with the revision that it was made from, by which the server knows that another device came between.

import type { Changes } from "../../worker/messages";
import { BrowserStore } from "../store";
import { type Check, type News, randomName, type Sending } from "./requests";
import { keyOf, recall, remember, type Seat } from "./seats";

interface Entry {
  revision: number;
  digest: string;
  change: number;
  state: "sent" | "unsent" | "refused";
}

interface Ledger {
  seat: Seat;
  device: string;
  /** The last that a change, a check or a hand has got. */
  number: number;
  /** The revision up to which the class's files are here. */
  since: number;
  files: Record<string, Entry>;
  checks: Check[];
  hand: { up: boolean; number: number } | null;
  read: number[];
  /** Of other devices' versions, until the student has been told. */
  copies: string[];
}

export const WORK = "/haski-work/";
const ROOM = 200_000; // bytes of files and checks in a request, unless one alone is larger
const LARGEST = 900_000; // bytes of that one
const MOST_FILES = 100; // in a request
const MOST_CHECKS = { waiting: 100, sent: 5 };
const COPY = /-brought(-\d+)*\.\w+$/; // as `workspace/course/merging.py` names it

/** Of all who have work in this browser. */
export function storedSeats(): Seat[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(keyOf("ledger")));
    return keys.flatMap((key) => recall<Ledger>(key)?.seat ?? []);
  } catch {
    return [];
  }
}

export class Outbox extends BrowserStore {
  onWrite = () => {};
  private readonly ledgerKey: string;
  private last: Ledger | null = null; // for a browser that refuses to keep it
  private ledgerKept = true;

  constructor(public seat: Seat) {
    super(keyOf("work", seat));
    this.ledgerKey = keyOf("ledger", seat);
  }

  override get keeping() {
    return super.keeping && this.ledgerKept;
  }

  get ledger(): Readonly<Ledger> {
    const blank = { number: 0, since: 0, files: {}, checks: [], hand: null, read: [], copies: [] };
    this.last = recall<Ledger>(this.ledgerKey) ?? this.last ?? { seat: this.seat, device: randomName(), ...blank };
    return this.last;
  }

  override write(changes: Changes): string[] {
    const copies = super.write(changes);
    if (Object.keys(changes).length) this.onWrite();
    return copies;
  }

  override clear() {
    super.clear();
    remember(this.ledgerKey, null);
    this.last = null;
  }

  namesOf(state: Entry["state"]): string[] {
    return Object.entries(this.ledger.files).flatMap(([name, entry]) => (entry.state === state ? name : []));
  }

  get waiting(): boolean {
    const { checks, hand, read } = this.ledger;
    return Boolean(this.namesOf("unsent").length || checks.length || hand || read.length);
  }

  addCheck(task: string, texts: Check["texts"]) {
    if (sizeOf(texts) > LARGEST) return;
    this.change((ledger) => {
      ledger.checks = [...ledger.checks, { number: next(ledger), task, texts }].slice(-MOST_CHECKS.waiting);
    });
  }

  setHand(up: boolean) {
    this.change((ledger) => Object.assign(ledger, { hand: { up, number: next(ledger) } }));
  }

  markRead(note: number) {
    this.change((ledger) => ledger.read.push(note));
  }

  forgetCopy(name: string) {
    this.change((ledger) => Object.assign(ledger, { copies: ledger.copies.filter((copy) => copy !== name) }));
  }

  /** Numbers what has changed, and returns all files by their names. */
  takeStock(): Map<string, string> {
    const files = new Map([...this.latest()].map(([path, content]) => [path.slice(WORK.length), content]));
    this.change((ledger) => {
      for (const name of Object.keys(ledger.files).filter((name) => !files.has(name))) {
        delete ledger.files[name]; // the browser has lost it, so it is fetched again
        ledger.since = 0;
      }
      for (const [name, content] of files) {
        const [digest, entry] = [digestOf(content), ledger.files[name]];
        if (digest === entry?.digest) continue;
        const state = sizeOf(content) > LARGEST ? "refused" : "unsent";
        ledger.files[name] = { revision: entry?.revision ?? 0, digest, change: next(ledger), state };
      }
    });
    return files;
  }

  /** What to send next, and what to do with the answer. */
  pack(task: string | null, hidden: boolean): [Sending, (news: News) => void] {
    const [contents, { device, since, files, checks, hand, read }] = [this.takeStock(), this.ledger];
    const sent: Sending = {
      device,
      since,
      files: {},
      checks: [],
      task,
      hidden,
      hand: hand?.up ?? null,
      read: [...read],
    };
    let used = 0;
    const fits = (part: unknown) => {
      const [first, size] = [!used, sizeOf(part)];
      used += size;
      return first || used <= ROOM;
    };
    const unsent = Object.entries(files).filter(([, { state }]) => state === "unsent");
    for (const [name, { revision, change }] of unsent.slice(0, MOST_FILES)) {
      const content = contents.get(name) ?? "";
      if (fits([name, content])) sent.files[name] = { content, base: revision, change };
    }
    sent.checks = checks.slice(0, MOST_CHECKS.sent).filter(fits);
    return [sent, (news) => this.take(news, sent, hand?.number)];
  }

  private take(news: News, sent: Sending, hand: number | undefined) {
    this.takeStock(); // what was typed meanwhile is not replaced, but sent next, and the server keeps both
    this.change((ledger) => {
      for (const [name, { change }] of Object.entries(sent.files)) {
        const entry = ledger.files[name];
        if (entry?.change === change) entry.state = news.refused.includes(name) ? "refused" : "sent";
      }
      for (const [name, { content, revision }] of Object.entries(news.files)) {
        const entry = ledger.files[name];
        if (entry && revision <= entry.revision) continue;
        if (content === null) {
          if (entry) entry.revision = revision;
        } else if (!entry || entry.state === "sent") {
          this.receive(WORK + name, content);
          ledger.files[name] = { revision, digest: digestOf(content), change: 0, state: "sent" };
          if (!entry && COPY.test(name) && (sent.since || Object.keys(sent.files).length)) ledger.copies.push(name);
        }
      }
      if (ledger.since >= sent.since) ledger.since = Math.max(ledger.since, news.revision);
      if (news.revision < sent.since) Object.assign(ledger, { since: 0, files: {} }); // the class is an older copy
      ledger.checks = ledger.checks.filter(({ number }) => !sent.checks.some((check) => check.number === number));
      ledger.read = ledger.read.filter((note) => news.notes.some(({ id }) => id === note));
      if (ledger.hand?.number === hand) ledger.hand = null;
    });
  }

  /** A stored ledger must never be ahead of the stored files, or an old text would pass for a new change. */
  private change(edit: (ledger: Ledger) => unknown) {
    const ledger = Object.assign(this.ledger, { seat: this.seat });
    edit(ledger);
    this.ledgerKept = super.keeping && remember(this.ledgerKey, ledger);
    if (!this.ledgerKept) remember(this.ledgerKey, null);
  }
}

/** It follows the clock where it can, so that it also rises where two tabs count at once. */
function next(ledger: Ledger): number {
  ledger.number = Math.max(ledger.number + 1, Date.now());
  return ledger.number;
}

const sizeOf = (value: unknown) => new Blob([JSON.stringify(value)]).size;

/** Two FNV-1a sums with different factors. Plain http has no `crypto.subtle`, and nobody gains by a collision. */
function digestOf(content: string): string {
  let [one, other] = [0x811c9dc5, content.length];
  for (let at = 0; at < content.length; at++) {
    one = Math.imul(one ^ content.charCodeAt(at), 0x01000193);
    other = Math.imul(other ^ content.charCodeAt(at), 0x5bd1e995);
  }
  return `${one >>> 0} ${other >>> 0}`;
}
