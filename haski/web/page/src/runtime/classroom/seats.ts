// Who is at this page. A seat belongs to a tab, so that it ends with it: the computer may be shared.

import type { Pass } from "./requests";
import { randomName } from "./requests";

export interface Seat extends Pass {
  /** The student has said that nobody else uses this device. */
  own: boolean;
  /** It is another whenever the student has left this browser, which also ends the seats of tabs that were asleep. */
  stay: string;
}

const FORMAT = 1;
const ROLL_CALL = 300; // milliseconds in which other tabs can answer

export const keyOf = (kind: string, pass?: Pass) =>
  `haski ${FORMAT} class ${kind} ${pass ? `${pass.classroom} ${pass.student} ` : ""}`;

export const isSame = (one: Pass, other: Pass) => keyOf("", one) === keyOf("", other);

/** Null also where the browser refuses. */
export function recall<Value>(key: string, storage = () => localStorage): Value | null {
  try {
    return JSON.parse(storage().getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Null removes it. Returns whether the browser has let us. */
export function remember(key: string, value: unknown, storage = () => localStorage): boolean {
  try {
    if (value === null) storage().removeItem(key);
    else storage().setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

const stayOf = (pass: Pass) => recall<string>(keyOf("stay", pass)) ?? "";

export const newSeat = (pass: Pass, own: boolean): Seat => ({ ...pass, own, stay: stayOf(pass) });

export const hasLeft = (seat: Seat) => ![seat.stay, ""].includes(stayOf(seat));

/** In all tabs. */
export const endStay = (seat: Seat) => remember(keyOf("stay", seat), randomName());

export const sit = (seat: Seat | null) => remember(keyOf("seat"), seat, () => sessionStorage);

export function seatOfTab(): Seat | null {
  const seat = recall<Seat>(keyOf("seat"), () => sessionStorage);
  return seat && !hasLeft(seat) ? seat : null;
}

/** Lets other tabs find out that this one is open. */
export function answerRollCalls(seat: () => Seat) {
  const channel = new BroadcastChannel(keyOf("tabs"));
  channel.onmessage = ({ data }) => data === null && channel.postMessage(seat());
}

/** The seats of the tabs that are open. */
export async function rollCall(): Promise<Seat[]> {
  const [channel, seats] = [new BroadcastChannel(keyOf("tabs")), [] as Seat[]];
  channel.onmessage = ({ data }) => data && !hasLeft(data) && seats.push(data);
  channel.postMessage(null);
  await new Promise((done) => setTimeout(done, ROLL_CALL));
  channel.close();
  return seats;
}
