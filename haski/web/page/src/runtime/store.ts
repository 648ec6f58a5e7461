// Where the work outlasts the page. The client knows no more of it than `Store`.
//
// It is `localStorage`, since that is written at once: a key that was typed is kept even if the tab is closed next.

import type { Changes } from "../worker/messages";
import { built } from "./built";

export interface Store {
  /** Whether the work that was written is kept. If not, it lasts as long as the page. */
  readonly keeping: boolean;
  /** All the files, with one character for each byte. */
  files(): Changes;
  /** What others have changed since the last call, or null if the student has left in another tab. */
  takeOutside(): Changes | null;
  /** Returns the paths of copies, made of what others wrote there meanwhile. */
  write(changes: Changes): string[];
  clear(): void;
  /** Called when `takeOutside` may have something. */
  onOutside: () => void;
}

const FORMAT = 1;
const STUDENT = "student"; // its value is another whenever someone has left, and is part of each file's key

/** What tells this site from the others of its host. It must stay the same in a new version. */
export function siteName({ protocol, pathname }: { protocol: string; pathname: string }, tasks: string): string {
  const place =
    protocol === "file:"
      ? pathname.replace(/.*\//, "").replace(/(%20)?(\(|%28)\d+(\)|%29)(?=\.\w+$)/, "") // a stick's letter, and "haski (2).html"
      : pathname.replace(/\/index\.html?$/, "/").replace(/(\/mod_resource\/content\/)\d+/, "$1"); // Moodle's revision
  return JSON.stringify([place, tasks]);
}

export class BrowserStore implements Store {
  onOutside = () => {};
  private student = "";
  private known = new Map<string, string>(); // the files that the browser had when we last looked
  private readonly unwritten = new Map<string, string | null>();
  private copies: Changes = {};
  private stale = false;
  private readable = true; // else nothing is ever written, since it might replace what we could not see
  private refusing = false;

  /** All its keys begin with `site`. */
  constructor(private readonly site = `haski ${FORMAT} ${siteName(location, built.name)} `) {
    this.known = this.read();
    const look = () => {
      this.stale = true;
      this.onOutside();
    };
    addEventListener("storage", ({ key }) => (key === null || key.startsWith(this.site)) && look());
    addEventListener("pageshow", look); // a page that was asleep has heard nothing
    document.addEventListener("visibilitychange", look);
    this.noteStudent();
  }

  get keeping() {
    return this.readable && !this.refusing;
  }

  files(): Changes {
    return Object.fromEntries([...this.known, ...this.unwritten]);
  }

  takeOutside(): Changes | null {
    const changes = this.copies;
    this.copies = {};
    if (!this.stale || !this.readable) return changes;
    this.stale = false;
    const [student, before, now] = [this.student, this.known, this.read()];
    if (this.student !== student) {
      this.known = now;
      this.unwritten.clear();
      return null;
    }
    for (const [path, content] of now) {
      if (content !== before.get(path) && !this.unwritten.has(path)) {
        changes[path] = content;
        before.set(path, content);
      }
    }
    // Only leaving removes work. What is gone otherwise was wiped by the browser, and is put back.
    const wiped = [...before].filter(([path]) => !now.has(path) && !this.unwritten.has(path));
    if (wiped.length) this.noteStudent();
    this.write(Object.fromEntries(wiped));
    return changes;
  }

  write(changes: Changes): string[] {
    const copies: string[] = [];
    for (const [path, content] of Object.entries(changes)) this.unwritten.set(path, content);
    if (!this.readable || !this.unwritten.size) return copies;
    for (const [path, content] of this.unwritten) {
      try {
        if ((localStorage.getItem(this.site + STUDENT) ?? this.student) !== this.student) return copies; // has left
        const theirs = localStorage.getItem(this.key(path));
        if (theirs && theirs !== this.known.get(path) && theirs !== content) copies.push(this.keepCopy(path, theirs));
        this.set(path, content);
        this.unwritten.delete(path);
      } catch {
        // It is full, or forbidden. The next write tries again.
      }
    }
    this.refusing = this.unwritten.size > 0;
    return copies;
  }

  clear() {
    this.student = String(Math.random()).slice(2);
    this.known.clear();
    this.unwritten.clear();
    this.noteStudent(); // first, so that no other tab puts the work back
    try {
      const own = Object.keys(localStorage).filter((key) => key.startsWith(this.site) && key !== this.site + STUDENT);
      for (const key of own) localStorage.removeItem(key);
    } catch {
      // Then it has kept nothing.
    }
    this.noteStudent(); // in case there was no room
  }

  /** With what other tabs have written since `takeOutside`. */
  latest(): Map<string, string> {
    const student = this.student;
    const stored = this.readable ? this.read() : [];
    const mine = this.student === student ? stored : [];
    this.student = student; // that it has changed is for `takeOutside` to find
    const all = [...this.known, ...mine, ...this.unwritten];
    return new Map(all.flatMap(([path, content]) => (content === null ? [] : [[path, content]])));
  }

  /** From another device. It comes in as another tab's change does. */
  protected receive(path: string, content: string) {
    try {
      if (!this.keeping) throw new Error("not kept");
      localStorage.setItem(this.key(path), content);
      this.stale = true;
    } catch {
      this.unwritten.set(path, content);
      this.copies[path] = content;
      this.refusing = true;
    }
    this.onOutside();
  }

  private key(path: string) {
    return this.site + this.student + path;
  }

  /** This also finds out whether the browser lets us write. */
  private noteStudent() {
    try {
      if (this.readable) localStorage.setItem(this.site + STUDENT, this.student);
      this.refusing = false;
    } catch {
      this.refusing = true;
    }
  }

  private keepCopy(path: string, content: string): string {
    for (let number = 1; ; number++) {
      const copy = path.replace(/(\.[^./]*)?$/, `-other-tab${number > 1 ? `-${number}` : ""}$1`);
      if (localStorage.getItem(this.key(copy)) === null) {
        this.set(copy, content);
        this.known.set(path, content);
        this.copies[copy] = content;
        return copy;
      }
    }
  }

  private set(path: string, content: string | null) {
    if (content === null) {
      localStorage.removeItem(this.key(path));
      this.known.delete(path);
    } else {
      localStorage.setItem(this.key(path), content);
      this.known.set(path, content);
    }
  }

  /** The files of whoever is at this browser now. */
  private read(): Map<string, string> {
    try {
      this.student = localStorage.getItem(this.site + STUDENT) ?? this.student;
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.key("/")));
      return new Map(keys.map((key) => [key.slice(this.key("").length), localStorage.getItem(key) ?? ""]));
    } catch {
      this.readable = false;
      return new Map();
    }
  }
}

/** The person's choices, such as the theme. All sites of a host share them, and they need no Python. */
export const preferences = {
  get(name: string): string | null {
    try {
      return localStorage.getItem(`haski ${FORMAT} preference ${name}`);
    } catch {
      return null;
    }
  },
  set(name: string, value: string) {
    try {
      localStorage.setItem(`haski ${FORMAT} preference ${name}`, value);
    } catch {
      // The bar says that the browser keeps nothing.
    }
  },
};
