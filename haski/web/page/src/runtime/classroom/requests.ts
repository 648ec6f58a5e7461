// What a page asks of its class. `haski/classroom/student_routes.py` answers it.

import { built } from "../built";

/** Who the student is. */
export interface Pass {
  classroom: string;
  student: string;
  token: string;
  name: string;
  personal: string;
}

export type Joining = { code: string; name: string; key: string } | { personal: string };

export interface Check {
  number: number;
  task: string;
  texts: Record<string, string>;
}

export interface Note {
  id: number;
  text: string;
}

export interface Sending {
  device: string;
  since: number;
  files: Record<string, { content: string; base: number; change: number }>;
  task: string | null;
  hidden: boolean;
  hand: boolean | null;
  checks: Check[];
  read: number[];
}

export interface News {
  revision: number;
  /** The content is null where it is what was sent. */
  files: Record<string, { content: string | null; revision: number }>;
  refused: string[];
  name: string;
  hand: boolean;
  paused: boolean;
  closed: string[];
  /** It is another when they are. */
  tasks: number;
  notes: Note[];
}

export interface Refusal {
  code: string;
  message: string;
}

const PATIENCE = 10_000; // milliseconds, and one more for each ten characters
const OUTLIVING = 20_000; // characters of a request that a browser still sends after its tab is closed

export const askToJoin = (joining: Joining) => ask<Pass>("api/join", joining);

export async function askToSync(sending: Sending, { token, classroom, student }: Pass): Promise<News | Refusal | null> {
  const answer = await ask<News>("api/sync", sending, { Authorization: `Bearer ${token}` });
  if (!(answer && "code" in answer && answer.code === "not-joined")) return answer;
  const why = await ask<{ reason: string }>("api/absence", { classroom, student });
  return why && "reason" in why ? { ...answer, code: why.reason } : null;
}

/** Whether the student has to join again. */
export const unseats = (refusal: Refusal | null) => ["renewed", "removed", "other-class"].includes(refusal?.code ?? "");

/** Null if the class was not reached. A proxy or a wireless network's sign-in page may answer in its place. */
async function ask<Answer>(path: string, request: object, headers = {}): Promise<Answer | Refusal | null> {
  const body = JSON.stringify(request);
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Accept-Language": built.language, ...headers },
      body,
      keepalive: body.length < OUTLIVING,
      signal: AbortSignal.timeout(PATIENCE + Math.round(body.length / 10)),
    });
    const answer = await response.json();
    return typeof (response.ok ? (answer.name ?? answer.reason) : answer.message) === "string" ? answer : null;
  } catch {
    return null;
  }
}

export const randomName = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");
