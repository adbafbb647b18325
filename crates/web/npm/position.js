// Turns what a caller gives for a position into what the engine reads.

import { isPlainObject, wrong } from "./options.js";

/** @import { GivenPosition, Played } from "./calls.js" */
/** @import { Game } from "./game.js" */

/** @typedef {{ board: ArrayLike<unknown>, mark?: number }} Board Flat or nested, as Kaggle has it. */

/**
 * Text in any notation, whose columns count from 1; a list of columns that count from 0; a grid with
 * its top row first; a board; or a game.
 * @typedef {string | ArrayLike<number> | ArrayLike<ArrayLike<unknown>> | Board | Game} Position
 */

/** The key under which a `Game` gives its rules and moves. */
export const PLAYED = Symbol("played");

/** @type {(position: any) => GivenPosition} */
export function given(position) {
  if (typeof position === "string") return { text: position };
  /** @type {Played | undefined} */
  const game = position?.[PLAYED];
  if (game) return { game };
  // Only the board is read, since the moves of an object would count from 1.
  if (isPlainObject(position) && "board" in position) {
    return { text: asJson({ board: position.board, mark: position.mark }) };
  }
  if (!isList(position))
    throw wrong("a position", "text, a list of columns, a grid, { board } or a Game", position);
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
