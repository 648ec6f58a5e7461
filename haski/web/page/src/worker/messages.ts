// What the page and the worker say to each other. Each message of the page gets one of the worker in return.

import type { Effects, Request } from "../views";

export type Changes = Effects["changes"];

export type ToWorker =
  | { load: { wasm: Blob; packs: Blob[] }; language: string }
  | { begin: Changes; route: string }
  | { request: Request; outside: Changes };

/** After a request, the JSON of the reply and of the effects. */
export type FromWorker = { done: [string, string] | null } | { fault: string };
