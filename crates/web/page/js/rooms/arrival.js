// Follows a link or a code to a room, to a seat in one, to a tournament, or to a person.

/** @import { App } from "../app.js" */
import { tournamentOf } from "../club/api.js";
import { hasCode, Refused, refused } from "../refusals.js";
import { DISMISS, notify } from "../ui/notice.js";
import { counted } from "../words.js";
import { stateOf } from "./api.js";
import { lookUp } from "./identities.js";
import { roomIn, seatIn, tournamentIn } from "./links.js";
import { hasBeenHere, holdSeat, presentSeats } from "./seats.js";

/** Opens the room or the tournament of a link, and says whether it named one. @type {(app: App, link: string) => Promise<boolean>} */
export async function followServerLink(app, link) {
  const [room, seat, tournament] = [roomIn(link), seatIn(link), tournamentIn(link)];
  if (!room) {
    if (tournament) await app.enterTournament(tournament);
    return tournament !== undefined;
  }
  if (seat) holdSeat(room, seat);
  if (seat && app.room?.id === room) app.room.load();
  await app.enterRoom(room);
  return true;
}

/** @type {(app: App, name: string, typed: string) => Promise<void>} */
async function findRoom(app, name, typed) {
  const { room, seat, status } = await stateOf((await app.person.identity()).token, name);
  if (roomIn(typed)) return app.attempt(() => followServerLink(app, typed));
  await app.attempt(() => app.enterRoom(room));
  if (seat === null && status !== "waiting") notify(refused({ code: "room-full" }).message);
}

/** @type {(app: App, name: string) => Promise<void>} */
async function findTournament(app, name) {
  const { tournament } = await tournamentOf(name);
  await app.attempt(() => app.enterTournament(tournament));
}

/**
 * Opens what a code or a whole link stands for. The server limits wrong codes, so the likelier kind is tried first.
 * @type {(app: App, typed: string, likelier: "room" | "tournament") => Promise<void>}
 */
export async function followTyped(app, typed, likelier) {
  const [room, tournament] = [roomIn(typed), tournamentIn(typed)];
  const name = room ?? tournament ?? (typed.replace(/\W/g, "") || "-");
  const isRoomFirst = room || (!tournament && likelier === "room");
  const [first, second] = isRoomFirst ? [findRoom, findTournament] : [findTournament, findRoom];
  const isUnknown = (/** @type {unknown} */ error) =>
    hasCode(error, "no-such-room", "no-such-code", "no-such-tournament");
  try {
    await first(app, name, typed);
  } catch (error) {
    if (!isUnknown(error)) throw error;
    if (room || tournament)
      throw typed.includes(location.host)
        ? error
        : new Refused("That link is for another server. Open it as an address.");
    await second(app, name, typed).catch((error) => {
      throw isUnknown(error) ? refused({ code: "no-such-code" }) : error;
    });
  }
}

/** @type {(me: Api.Me) => boolean} */
export const hasGames = ({ rooms, games, tournaments }) =>
  rooms.length + games.length + tournaments.length > 0;

/** @type {(me: Api.Me) => string} */
export const personName = ({ name, rooms }) =>
  `${name ?? "the person without a name"}, who has ${counted(rooms.length, "room")}`;

/** Who this browser is, with all its seats, unless it has never been here. @param {App} app */
async function ownPerson(app) {
  if (!hasBeenHere()) return undefined;
  const identity = await app.person.identity();
  await presentSeats(identity);
  return lookUp(identity.token);
}

/** A browser that has games of its own asks first, and keeps its person either way. @type {(app: App, token: string) => Promise<void>} */
export async function followPersonLink(app, token) {
  const me = await lookUp(token);
  if (!me) throw refused({ code: "no-such-person" });
  const become = async () => {
    await app.person.become({ person: me.person, token });
    notify(`This device now plays as ${personName(me)}.`, {
      label: "Show the games",
      act: () => app.yourGames.open(),
    });
  };
  const own = await ownPerson(app);
  if (own?.person === me.person) notify("That link is your own.", DISMISS);
  else if (!own || !hasGames(own)) await become();
  else
    notify(
      `That link belongs to ${personName(me)}. You keep your own seats, and can switch back under Your games.`,
      {
        label: "Play as them",
        act: become,
      },
    );
}
