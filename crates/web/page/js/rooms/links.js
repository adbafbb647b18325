// The links of rooms and of people, to hand out and as they come back.

import { ROOT } from "../root.js";

/** The start of a link that other devices can open. @param {Settings} settings */
function publicRoot({ rooms }) {
  const isThisComputer = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"].includes(location.hostname);
  const isProxied = ROOT.pathname !== "/";
  return rooms && (rooms.isPublic || (isThisComputer && !isProxied)) ? rooms.url : ROOT.href;
}

/** @type {(room: string, settings: Settings) => string} */
export const linkToRoom = (room, settings) => `${publicRoot(settings)}r/${room}`;

/** @type {(token: string, settings: Settings) => string} */
export const linkToPerson = (token, settings) => `${publicRoot(settings)}#person=${token}`;

/** The id or the code in a room's link, whatever a sentence has put around that. @type {(text: string) => string | undefined} */
export const roomIn = (text) => /.*\/r\/([a-z\d-]+)/is.exec(text)?.[1].toLowerCase();

/** @type {(text: string) => { seat: number, token: string } | undefined} */
export function seatIn(text) {
  const [, seat, token] = /#seat=([1-4])\.(\w+)/.exec(text) ?? [];
  return token ? { seat: Number(seat), token } : undefined;
}

/** @type {(text: string) => string | undefined} */
export const personIn = (text) => /#person=(\w+)/.exec(text)?.[1];
