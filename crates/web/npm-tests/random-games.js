import { isWon, openColumns } from "./oracle.js";

/** Whole games of seeded random moves, as text. */
export function randomGames(count) {
  let state = 1;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  return Array.from({ length: count }, () => {
    let moves = "";
    while (moves.length < 42 && !isWon(moves)) {
      const open = openColumns(moves);
      moves += open[below(open.length)];
    }
    return moves;
  });
}

export const indices = (columns) => [...columns].map((column) => column - 1);
