// The links of rooms, tournaments and people, to hand out and as they come back.

import { ROOT } from "../root.js";

/** The start of a link that other devices can open. @param {Settings} settings */
function publicRoot({ rooms }) {
  const isThisComputer = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"].includes(location.hostname);
  const isProxied = ROOT.pathname !== "/";
  return rooms && (rooms.isPublic || (isThisComputer && !isProxied)) ? rooms.url : ROOT.href;
}

/** @type {(room: string, settings: Settings) => string} */
export const linkToRoom = (room, settings) => `${publicRoot(settings)}r/${room}`;

/** @type {(tournament: string, settings: Settings) => string} */
export const linkToTournament = (tournament, settings) => `${publicRoot(settings)}t/${tournament}`;

/** What to type before a tournament's code. @type {(settings: Settings) => string} */
export const addressBeforeCode = (settings) =>
  linkToTournament("", settings).replace(/^http:\/\//, "");

/** @type {(code: string) => string} */
export const readableCode = (code) => code.replace(/^..../, "$&-");

/** @type {(token: string, settings: Settings) => string} */
export const linkToPerson = (token, settings) => `${publicRoot(settings)}#person=${token}`;

/** The id or the code in a room's link, whatever a sentence has put around that. @type {(text: string) => string | undefined} */
export const roomIn = (text) => /.*\/r\/([a-z\d-]+)/is.exec(text)?.[1].toLowerCase();

/** The same in a tournament's link. @type {(text: string) => string | undefined} */
export const tournamentIn = (text) => /.*\/t\/([a-z\d-]+)/is.exec(text)?.[1].toLowerCase();

/** The tournament whose view for a projector is at `path`. @type {(path: string) => string | undefined} */
export const wallIn = (path) =>
  /^\/t\/[^/]+\/wall\/?$/.test(path) ? tournamentIn(path) : undefined;

/** @type {(text: string) => { seat: number, token: string } | undefined} */
export function seatIn(text) {
  const [, seat, token] = /#seat=([1-4])\.(\w+)/.exec(text) ?? [];
  return token ? { seat: Number(seat), token } : undefined;
}

/** @type {(text: string) => string | undefined} */
export const personIn = (text) => /#person=(\w+)/.exec(text)?.[1];
