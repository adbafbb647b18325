// Turns what a caller gives for a position into what the engine reads.

import { isPlainObject, wrong } from "./options.js";

/** @import { GivenPosition, Played } from "./calls.js" */

/**
 * Text in any notation, whose columns count from 1; a list of columns that count from 0; a grid with
 * its top row first; an object such as Kaggle's `{ board, mark }`; or a game.
 * @typedef {string | ArrayLike<number> | ArrayLike<ArrayLike<unknown>> | { [key: string]: any }} Position
 */

/** The key under which a `Game` gives its rules and moves. */
export const PLAYED = Symbol("played");

/** @type {(position: any) => GivenPosition} */
export function given(position) {
  if (typeof position === "string") return { text: position };
  /** @type {Played | undefined} */
  const game = position?.[PLAYED];
  if (game) return { game };
  if (isPlainObject(position)) return { text: asJson(position) };
  if (!isList(position))
    throw wrong("a position", "text, a Game, a grid or a list of columns", position);
  const items = Array.from(position);
  if (items.some(isList)) return { text: asJson({ board: items }) };
  return { moves: items.map((item, index) => checkedColumn(`moves[${index}]`, item)) };
}

/** @type {(name: string, column: any) => number} */
export function checkedColumn(name, column) {
  if (!Number.isSafeInteger(column)) throw wrong(name, "an integer", column);
  return column;
}

/** @type {(value: unknown) => value is ArrayLike<unknown>} */
const isList = (value) => Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/** JSON would write a typed array as an object. @param {unknown} value */
function asJson(value) {
  try {
    return JSON.stringify(value, (_, part) => (isList(part) ? Array.from(part) : part));
  } catch {
    throw wrong("a position", "something that JSON can hold", value);
  }
}
