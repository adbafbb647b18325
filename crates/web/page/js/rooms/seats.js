// The seats that this browser holds, and their games in its library.

import { ask } from "../engine.js";
import { sourceOf } from "../files.js";
import { draft, find, keep } from "../library.js";
import { ROOT } from "../root.js";
import { recall, remember } from "../storage.js";
import { gamesOf } from "./api.js";

const MOST_SEATS = 200;

/** By room, the newest last. @type {() => Record<string, HeldSeat>} */
export const heldSeats = () => recall("rooms", {});

/** @type {(room: string, seat: HeldSeat | null) => void} */
export function hold(room, seat) {
  const others = Object.entries(heldSeats()).filter(([id]) => id !== room);
  remember(
    "rooms",
    Object.fromEntries([...others, ...(seat ? [[room, seat]] : [])].slice(-MOST_SEATS)),
  );
}

/** Takes over the seat that a link's fragment hands on. @type {(room: string, fragment: string) => void} */
export function adoptSeat(room, fragment) {
  const [, seat, token] = /^#seat=([1-4])\.(\w+)$/.exec(fragment) ?? [];
  const own = heldSeats()[room];
  if (!token || own?.token === token) return;
  hold(room, {
    seat: Number(seat),
    token,
    title: "",
    savedGames: 0,
    former: own && { ...own, former: undefined },
  });
}

/** A link that other devices can open. @type {(room: string, settings: Settings) => string} */
export function linkTo(room, { rooms }) {
  const isThisComputer = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"].includes(location.hostname);
  const isProxied = ROOT.pathname !== "/";
  const root = rooms && (rooms.isPublic || (isThisComputer && !isProxied)) ? rooms.url : ROOT.href;
  return `${root}r/${room}`;
}

/** @type {(state: Api.State) => Rules} */
export const rulesOf = ({ columns, rows, connect, players }) => ({
  columns,
  rows,
  connect,
  seats: players.length,
});

/** The room's games as a match, which a player's library gets. @type {(state: Api.State) => Promise<Entry>} */
export async function collectGames(state) {
  const source = await sourceOf(await gamesOf(state.room), rulesOf(state));
  const [match] = await ask("take", { source, index: 0 });
  const held = heldSeats()[state.room];
  const entry = { ...draft(match, null), player: held && held.seat - 1 };
  if (!held || held.savedGames >= state.game) return entry;
  // An entry that has been played on in this browser is no longer the room's to replace.
  const usualId = `room-${state.room}`;
  const id = (await find(usualId))?.played ? `${usualId}-${state.game}` : usualId;
  if ((await keep([{ ...entry, id, revision: state.version }])) !== "unstored")
    hold(state.room, { ...held, savedGames: state.game });
  return entry;
}
