// Whether what is said of one position gives another away.

import { keyOf, seatAt } from "./positions.js";

/** A board with up to half as many discs again is still the same game. */
const MOST_GROWTH = 1.5;

/** @type {(position: Position, isMirrored?: boolean) => string[]} */
function discsOf({ rules, moves }, isMirrored = false) {
  const heights = Array(rules.columns + 1).fill(0);
  return moves.map((column, ply) =>
    [
      isMirrored ? rules.columns + 1 - column : column,
      ++heights[column],
      seatAt(rules, ply),
    ].join(),
  );
}

/**
 * Whether one board is the other, or grew from it lately. The order of moves does not matter, since
 * the editor makes one up, and nor does a mirror.
 * @type {(one: Position, other: Position) => boolean}
 */
export function isSameGame(one, other) {
  const [early, late] = [one, other].sort((a, b) => a.moves.length - b.moves.length);
  if (keyOf({ ...early, moves: [] }) !== keyOf({ ...late, moves: [] })) return false;
  if (late.moves.length > early.moves.length * MOST_GROWTH) return false;
  const discs = new Set(discsOf(late));
  return [false, true].some((isMirrored) =>
    discsOf(early, isMirrored).every((disc) => discs.has(disc)),
  );
}
