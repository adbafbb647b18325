// What the board shows as an address, and an address as its parts.

import { posOf } from "./positions.js";
import { Refused } from "./refusals.js";
import { HOME, ROOT } from "./root.js";

export const STANDARD = { columns: 7, rows: 6, connect: 4, seats: 2 };
export const SIZES = /** @type {const} */ (["columns", "rows", "connect"]);
const MODES = /** @type {const} */ (["play", "analysis", "review", "puzzles", "learn"]);
const GAME_KEYS = ["pos", "players", "seats", "swap", ...SIZES];

/** The page's tabs. @type {(settings: Settings) => readonly LinkParts["mode"][]} */
export const modesOf = ({ rooms }) => (rooms ? [...MODES, "club"] : MODES);

/**
 * A size that the query leaves out is both the standard one and this server's.
 * @type {(link: LinkParts, settings: Settings) => string}
 */
export function queryOf({ mode, rules, moves, players, extras = {} }, { setup }) {
  const query = new URLSearchParams();
  if (moves.length > 0) query.set("pos", posOf({ rules, moves }));
  for (const size of SIZES) {
    if (rules[size] !== STANDARD[size] || rules[size] !== setup.rules[size]) {
      query.set(size, String(rules[size]));
    }
  }
  if (mode !== "play") {
    if (rules.seats > 2 || setup.rules.seats > 2) query.set("seats", String(rules.seats));
    query.set("mode", mode);
  } else if (
    players &&
    (query.size > 0 ||
      extras.swap ||
      extras.end ||
      players !== setup.players.map(({ id }) => id).join())
  ) {
    query.set("players", players);
  }
  for (const [key, value] of Object.entries(extras))
    if (value !== false && value !== null && value !== undefined) query.set(key, String(value));
  const readable = String(query).replaceAll("%2C", ",").replaceAll("%3A", ":");
  return readable && `?${readable}`;
}

/** The address without its origin. @type {(link: LinkParts, settings: Settings) => string} */
export function pathOf(link, settings) {
  if (link.tournament) return `${ROOT.pathname}t/${link.tournament}`;
  return link.room ? `${ROOT.pathname}r/${link.room}` : HOME + queryOf(link, settings);
}

/** @type {(query: URLSearchParams) => boolean} */
export const namesGame = (query) => GAME_KEYS.some((key) => query.has(key));

/** The query of a text that is nothing but a link to a game. @param {string} text */
export function pastedQuery(text) {
  const found = /^[<("']?[^\s?]*\?([^\s#]*?)(?:#\S*|[>)"'.]*)$/.exec(text.trim());
  const query = new URLSearchParams(found?.[1]);
  return namesGame(query) || query.has("mode") ? query : null;
}

/** @type {(query: URLSearchParams, key: string, otherwise: number) => number} */
export function count(query, key, otherwise) {
  const text = query.get(key);
  if (text === null) return otherwise;
  if (!/^\d{1,6}$/.test(text)) throw new Refused(`${key} must be a small number, not “${text}”`);
  return Number(text);
}

/** @type {(query: URLSearchParams, defaults: Rules) => Link} */
export function linkOf(query, defaults) {
  const rules = { ...defaults };
  for (const key of /** @type {const} */ ([...SIZES, "seats"]))
    rules[key] = count(query, key, rules[key]);
  return {
    rules,
    pos: query.get("pos") ?? "",
    players: query.get("players") ?? "",
    given: count(query, "given", 0),
    paused: query.has("paused"),
    swap: count(query, "swap", 0) || undefined,
    side: query.get("side") ?? undefined,
    end: query.get("end") ?? undefined,
    by: count(query, "by", 0) || undefined,
  };
}
