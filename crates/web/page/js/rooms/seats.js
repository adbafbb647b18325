// Seats that this browser has by their tokens, from a link or from an earlier version of the page.
// Each is given to the browser's person, and still kept, since a restored backup may lack that person.

import { find } from "../library.js";
import { hasCode } from "../refusals.js";
import { forget, isStored, recall, remember } from "../storage.js";
import { DISMISS, notify } from "../ui/notice.js";
import { messageOf } from "../words.js";
import { joinRoom } from "./api.js";
import { identities } from "./identities.js";
import { collect, entryIdOf, noteCollected } from "./records.js";

/** The oldest first, so that one's own seat comes before that of a link. @type {() => LooseSeat[]} */
const looseSeats = () => recall("seats", { loose: [] }).loose;

/** Whether this browser has a person, or a seat that needs one. */
export const hasBeenHere = () => identities().length + looseSeats().length > 0;

/** @type {(token: string) => void} */
const drop = (token) =>
  remember("seats", { loose: looseSeats().filter((seat) => seat.token !== token) });

/** Adds `seat`, or replaces the one with its token. @param {LooseSeat} seat */
function note(seat) {
  const loose = looseSeats();
  const place = loose.findIndex(({ token }) => token === seat.token);
  remember("seats", { loose: place < 0 ? [...loose, seat] : loose.with(place, seat) });
}

/** @type {(room: string, seat: { seat: number, token: string }) => void} */
export const holdSeat = (room, { seat, token }) => note({ room, seat, token });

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
  const people = identities().map((identity) => identity.person);
  // The server knows none of those who come before the person in use.
  const stillThere = people.slice(people.indexOf(person));
  const seats = looseSeats()
    .filter(({ givenTo }) => !givenTo || !stillThere.includes(givenTo))
    .filter((seat) => (room ? seat.room === room : seat.unknownTo !== person));
  for (const seat of seats) {
    try {
      await joinRoom(token, seat.room, { token: seat.token });
      note({ ...seat, givenTo: person });
    } catch (error) {
      if (hasCode(error, "no-seat", "already-seated")) {
        drop(seat.token);
        notify(messageOf(error), DISMISS);
      } else if (hasCode(error, "no-such-room", "no-such-code")) {
        // The room may be in another folder of the server, or may have expired and left its games.
        await collect({ ...seat, games: Infinity }).catch(() => {});
        note({ ...seat, unknownTo: person });
      } else throw error;
    }
  }
}
