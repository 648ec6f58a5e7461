// The screens' one way to Haski: they draw `state`, and forward what the person does.

import type { Answers, Checked, Effects, Request, Writing } from "../views";
import { built, type Reply } from "./built";
import { download, fromBytes } from "./bytes";
import { firstView, routeOf } from "./first-views";
import { type Assets, loadAssets, Python } from "./python";
import type { Store } from "./store";
import { Text } from "./texts";
import { fileOf, rebased, type Typed, writeRequest, writingOf } from "./typing";

export interface State {
  /** Until it is `ready`, the reply is the build's or the last, typing is saved, and requests wait. */
  python: "starting" | "ready" | "failed";
  /** Null only while Python starts, on a page that the build could not foresee. */
  reply: Reply | null;
  /** What the editor is to show. It may be ahead of the reply, whose places fit only `reply.view.writing.text`. */
  writing: Writing | null;
  /** False while the browser refuses to keep the work: a bar must say so, and offer the action `take-along`. */
  keeping: boolean;
  /** There is saved work, of which the build's replies know nothing. */
  returning: boolean;
}

type Waiting = { request: Request; resolve: (answer: unknown) => void } | { typed: Writing; isLetter?: boolean };

const IDLE = { step: 250, longest: 3000 }; // milliseconds between two looks. They grow while nothing happens
const PATIENCE = { starting: 120, working: 15 }; // seconds. The latter doubles with each death
const MOST_DEATHS = 3; // in a row
const HEALTHY = 10; // replies, after which a worker's death is a new matter
const LARGEST_FILE = 8 * 2 ** 20 + 1; // more is not read, and Python says why

export class Client {
  state: State;
  /** Called with each thing to say that needs no answer. */
  onNotice: (text: string) => void = () => {};
  /** Called with each press of Check, in a class. */
  onCheck: (checked: Checked) => void = () => {};
  private readonly listeners = new Set<() => void>();
  private waiting: Waiting[] = [];
  private wake = () => {};
  private route = routeIn(location);
  private addressed = true; // the address has chosen the page, so where that leads is no new entry of the history
  private deaths = 0;
  private begun = false;

  constructor(
    private readonly store: Store,
    private readonly load = loadAssets,
  ) {
    this.state = { python: "starting", reply: null, writing: null, keeping: store.keeping, returning: false };
    this.showFirstView();
    // A class sends the work of another device long before Python is up.
    store.onOutside = () => (built.classroom && !this.begun ? this.followOutside() : this.wake());
    addEventListener("hashchange", ({ newURL }) => {
      this.addressed = true;
      this.go(routeIn(new URL(newURL)));
    });
    addEventListener("beforeunload", (event) => {
      const { python, reply } = this.state;
      const onlyHere = python === "ready" ? reply?.view.keeping.only_here : Object.keys(store.files()).length;
      if (!store.keeping && onlyHere) event.preventDefault();
    });
    void this.keepRunning();
  }

  /** Returns what ends the subscription. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Requests are done in order. The answer is null if it was refused, or the worker died of it. */
  send<Name extends Request["do"]>(request: Request & { do: Name }): Promise<Answers[Name] | null> {
    return new Promise((resolve) => {
      this.waiting.push({ request, resolve: resolve as (answer: unknown) => void });
      this.wake();
    });
  }

  act(name: string) {
    const route = this.state.python === "ready" ? undefined : routeOf(name, this.route);
    if (route === undefined) void this.send({ do: "action", name });
    else this.go(route);
  }

  go(route: string) {
    if (this.state.python === "ready") return void this.send({ do: "go", route });
    this.forgetWaiting();
    this.showRoute(route, "pushState");
    this.showFirstView();
  }

  /** The editor's text or selection has changed. It is saved before this returns. */
  write(typed: Typed) {
    const before = this.state.writing;
    if (!before) return;
    const writing = { ...before, ...typed };
    const last = this.waiting.at(-1);
    // Changes that wait become one. But letters stay apart from the rest, or Python would not know them for typing.
    const isLetter = writing.text.length === before.text.length + 1;
    if (last && "typed" in last && last.typed.path === writing.path && last.isLetter === isLetter) last.typed = writing;
    else this.waiting.push({ typed: writing, isLetter });
    if (writing.text !== before.text) this.keep(fileOf(writing));
    this.show({ writing });
    this.wake();
  }

  /** A file that was chosen or dropped. It is the answer, if a file is being asked for. */
  async open(file: File) {
    const bytes = await file
      .slice(0, LARGEST_FILE)
      .arrayBuffer()
      .catch(() => null);
    if (!bytes)
      return this.onNotice(
        Text("I can't read `{name}`. If it is a folder, open the files in it.", { name: file.name }),
      );
    const asked = this.state.reply?.question;
    const path = await this.send({ do: "upload", name: file.name, content: fromBytes(new Uint8Array(bytes)) });
    if (path) await this.send(asked && "purpose" in asked ? { do: "path", path } : { do: "open", path });
  }

  /** A link to a copy of the world in view and its programs. If there is none, a question says why. */
  async shareLink(): Promise<string | null> {
    const route = await this.send({ do: "share" });
    return route && `${location.href.replace(/#.*/, "")}#${route}`;
  }

  private async keepRunning() {
    let assets: Assets | undefined;
    while (this.deaths < MOST_DEATHS) {
      try {
        assets ??= await this.load();
        const python = await Python.start(assets, PATIENCE.starting);
        for (;;) await this.serve(python);
      } catch (fault) {
        console.warn(fault);
        // A page that has killed two workers is left for the overview.
        if (++this.deaths === MOST_DEATHS - 1 && assets) this.showRoute("", "pushState");
        this.show({ python: "starting" });
      }
    }
    this.show({ python: "failed" });
    this.forgetWaiting();
  }

  /** From the saved work, until the student leaves. */
  private async serve(python: Python) {
    const patience = PATIENCE.working * 2 ** this.deaths;
    await this.begin(python);
    let last: Writing | null = null;
    let [lastJson, time, calm] = ["", performance.now(), 0];
    for (let replies = 0; ; replies++) {
      if (replies > HEALTHY) this.deaths = 0;
      const outside = this.store.takeOutside();
      if (!outside) break;
      last = this.dropOvertaken(outside) ?? last;
      const next = this.waiting.shift();
      const now = performance.now();
      const seconds = Math.min((now - time) / 1000, 1);
      const asked = next && ("typed" in next ? writeRequest(next.typed) : next.request);
      const request: Request = asked ?? { do: "time", seconds, slices: 1 };
      if (!next || "request" in next) time = now;
      const sent = next && "typed" in next ? next.typed : last;
      const done = await python.ask({ request, outside }, patience).catch((fault) => {
        if (next && "resolve" in next) next.resolve(null);
        throw fault;
      });
      const [json, effects] = [done?.[0] ?? "", JSON.parse(done?.[1] ?? "") as Effects];
      if (effects.leaving) {
        this.store.clear();
        break;
      }
      const changed = json !== lastJson;
      const reply = changed || next || !this.state.reply ? (JSON.parse(json) as Reply) : this.state.reply;
      [last, lastJson] = [writingOf(reply), json];
      this.take(reply, effects, sent);
      if (next && "resolve" in next) next.resolve(reply.answer);
      calm = changed || next ? 0 : calm + 1;
      if (!this.waiting.length && !reply.busy) await this.pause(calm);
    }
    this.forgetWaiting();
    this.showRoute("", "replaceState");
    this.show({ python: "starting" });
    this.showFirstView();
  }

  /** Python begins with all that is saved. What is typed while it does so waits in the usual way. */
  private async begin(python: Python): Promise<void> {
    this.begun = true;
    for (;;) {
      this.followOutside();
      const [route, writing] = [this.route, this.state.writing];
      this.waiting = this.waiting.filter((one) => "request" in one);
      await python.ask({ begin: this.store.files(), route }, PATIENCE.starting);
      if (route !== this.route) continue;
      if (writing) this.waiting.unshift({ typed: writing }); // the cursor, and any text that could not be saved
      if (built.classroom) this.waiting.unshift({ request: { do: "attend" }, resolve: () => {} });
      if (built.offline) navigator.serviceWorker?.register(`offline.js?${built.language}`).catch(console.warn);
      return;
    }
  }

  /** While there is no Python to do so. */
  private followOutside() {
    const outside = this.store.takeOutside();
    if (!outside || (this.state.writing && this.state.writing.path in outside)) this.showFirstView();
  }

  /** Typing that was saved and then changed outside must not reach Python after that change. Returns the last of it. */
  private dropOvertaken(outside: Effects["changes"]): Writing | undefined {
    const typings = this.waiting.filter((one) => "typed" in one);
    const overtaken = typings.filter(({ typed }) => typed.path in outside && typed.path in fileOf(typed));
    this.waiting = this.waiting.filter((one) => !("typed" in one && overtaken.includes(one)));
    return overtaken.at(-1)?.typed;
  }

  /** `sent` is the text that Python had when it began on the request. */
  private take(reply: Reply, effects: Effects, sent: Writing | null) {
    let [base, writing] = [sent, writingOf(reply)];
    const changes = { ...effects.changes };
    for (const one of this.waiting) {
      if (!("typed" in one)) continue;
      const mine = one.typed;
      if (writing?.path === mine.path) {
        if (base?.path === mine.path) one.typed = { ...writing, ...rebased(base.text, mine, writing) };
        [base, writing] = [mine, one.typed];
      }
      if (mine.path in changes) Object.assign(changes, fileOf(one.typed)); // or an older text would replace it
    }
    this.keep(changes);
    for (const checked of effects.checks) this.onCheck(checked);
    for (const [name, content] of Object.entries(effects.downloads)) download(name, content);
    if (reply === this.state.reply) return this.show({});
    for (const notice of reply.notices) this.onNotice(notice);
    // The address is left alone unless the page has changed, since the person may just have entered another.
    const going = this.waiting.some((one) => "request" in one && one.request.do === "go");
    if (!going && (this.addressed || reply.view.route !== this.route)) {
      this.showRoute(reply.view.route, this.addressed ? "replaceState" : "pushState");
      this.addressed = false;
    }
    this.show({ python: "ready", reply, writing });
  }

  private keep(changes: Effects["changes"]) {
    for (const copy of this.store.write(changes)) {
      this.onNotice(
        Text("Another tab has changed this file too. Its version is kept as `{name}`, and goes along in your zip.", {
          name: nameOf(copy),
        }),
      );
    }
  }

  /** Until there is something to send: the next frame, unless some replies in a row have brought nothing new. */
  private pause(calm: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.wake(), Math.min(IDLE.step * (calm || 1), IDLE.longest));
      const frame = calm ? 0 : requestAnimationFrame(() => this.wake());
      this.wake = () => {
        clearTimeout(timer);
        cancelAnimationFrame(frame);
        resolve();
      };
    });
  }

  private forgetWaiting() {
    for (const one of this.waiting.splice(0)) if ("resolve" in one) one.resolve(null);
  }

  private showFirstView() {
    const files = this.store.files();
    const reply = firstView(this.route, files);
    this.show({ reply, writing: reply && writingOf(reply), returning: Object.keys(files).length > 0 });
  }

  private showRoute(route: string, how: "pushState" | "replaceState") {
    this.route = route;
    if (route !== routeIn(location)) history[how](null, "", `#${encodeURI(route)}`);
  }

  private show(change: Partial<State>) {
    const state = { ...this.state, ...change, keeping: this.store.keeping };
    if (!Object.keys(change).length && state.keeping === this.state.keeping) return;
    this.state = state;
    for (const listener of this.listeners) {
      try {
        listener();
      } catch (fault) {
        reportError(fault); // a screen's fault is no reason to start Python again
      }
    }
  }
}

function routeIn({ hash }: { hash: string }): string {
  try {
    return decodeURIComponent(hash.slice(1));
  } catch {
    return hash.slice(1);
  }
}

const nameOf = (path: string) => path.replace(/.*\//, "");
