// Seats that this browser has by their tokens, from a link or from an earlier version of the page.
// Each is kept until the server has given it to the browser's person.

import { find } from "../library.js";
import { hasCode } from "../refusals.js";
import { forget, isStored, recall, remember } from "../storage.js";
import { DISMISS, notify } from "../ui/notice.js";
import { messageOf } from "../words.js";
import { joinRoom } from "./api.js";
import { collect, entryIdOf, noteCollected } from "./records.js";

/** The oldest first, so that one's own seat comes before that of a link. @type {() => LooseSeat[]} */
export const looseSeats = () => recall("seats", { loose: [] }).loose;

/** Adds `seat`, or replaces the one with its token. @type {(token: string, seat?: LooseSeat) => void} */
function put(token, seat) {
  const others = looseSeats().filter((other) => other.token !== token);
  remember("seats", { loose: seat ? [...others, seat] : others });
}

/** @type {(room: string, seat: { seat: number, token: string }) => void} */
export const holdSeat = (room, { seat, token }) => put(token, { room, seat, token });

export async function migrateSeats() {
  /** @typedef {{ seat: number, token: string, savedGames: number, former?: OldSeat }} OldSeat */
  const old = Object.entries(/** @type {Record<string, OldSeat>} */ (recall("rooms", {})));
  for (const [room, held] of old) {
    for (const seat of [held.former ?? [], held].flat()) holdSeat(room, seat);
    const isPlayedOn = (await find(entryIdOf(room)))?.played;
    if (!isPlayedOn) noteCollected(room, (held.former ?? held).savedGames);
  }
  if (old.length > 0 && isStored("seats")) forget("rooms");
}

/**
 * Asks for the seats in `room`, or else for all that this person has not asked for before.
 * @type {(identity: Api.NewPerson, room?: string) => Promise<void>}
 */
export async function presentSeats({ person, token }, room) {
  const seats = looseSeats().filter((seat) =>
    room ? seat.room === room : seat.unknownTo !== person,
  );
  for (const seat of seats) {
    try {
      await joinRoom(token, seat.room, { token: seat.token });
      put(seat.token);
    } catch (error) {
      if (hasCode(error, "no-seat", "already-seated")) {
        put(seat.token);
        notify(messageOf(error), DISMISS);
      } else if (hasCode(error, "no-such-room", "no-such-code")) {
        // The room may be in another folder of the server, or may have expired and left its games.
        await collect({ ...seat, games: Infinity }).catch(() => {});
        put(seat.token, { ...seat, unknownTo: person });
      } else throw error;
    }
  }
}
