// Follows a link to a room, to a seat in one, or to a person.

/** @import { App } from "../app.js" */
import { refused } from "../refusals.js";
import { DISMISS, notify } from "../ui/notice.js";
import { counted } from "../words.js";
import { lookUp } from "./identities.js";
import { roomIn, seatIn } from "./links.js";
import { hasBeenHere, holdSeat, presentSeats } from "./seats.js";

/** Opens the room of a link, and says whether it named one. @type {(app: App, link: string) => Promise<boolean>} */
export async function followRoomLink(app, link) {
  const [room, seat] = [roomIn(link), seatIn(link)];
  if (!room) return false;
  if (seat) holdSeat(room, seat);
  if (seat && app.room?.id === room) app.room.load();
  await app.enterRoom(room);
  return true;
}

/** @type {(me: Api.Me) => boolean} */
export const hasGames = ({ rooms, games }) => rooms.length + games.length > 0;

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
