// The work of those who have left this browser, or closed their tab. It goes to the class unseen, and is then removed.

import { built } from "../built";
import { sendAll } from "./lesson";
import { Outbox, storedSeats } from "./outbox";
import { hasLeft, isSame, rollCall, type Seat, seatOfTab } from "./seats";

const AGAIN = 5_000; // milliseconds

/** Those who may carry on without a code: their tab is open, or the device is their own. */
export async function presentSeats(): Promise<Seat[]> {
  const own = storedSeats().filter((seat) => seat.own && !hasLeft(seat));
  const seats = [...own, ...(await rollCall()), ...[seatOfTab() ?? []].flat()];
  return seats.filter((seat, place) => !seats.slice(place + 1).some((later) => isSame(seat, later)));
}

export async function sendWhatWasLeft() {
  const isHere = async (seat: Seat) => (await presentSeats()).some((present) => isSame(seat, present));
  for (const seat of storedSeats().filter(({ classroom }) => classroom === built.classroom)) {
    const outbox = new Outbox(seat);
    while (!(await isHere(seat))) {
      const sent = await sendAll(outbox);
      if (sent && !(await isHere(seat))) outbox.clear();
      if (sent !== null) break;
      await new Promise((done) => setTimeout(done, AGAIN));
    }
  }
}
