// How a game or a match came out, in words.

import { counted } from "./words.js";

const QUITTING = {
  resign: "resigned",
  timeout: "ran out of time",
  illegal: "made an illegal move",
  crash: "crashed",
};

/** @type {(result: GameResult | null, names: string[], length: number) => string} */
export function gameOutcome(result, names, length) {
  if (!result) return `Unfinished after ${counted(length, "move")}`;
  const { end, winner, quitter } = result;
  if (end === "draw") return "Drawn: the board is full";
  if (end === "agreed") return "Drawn by agreement";
  const won = winner === null ? "Nobody won" : `${names[winner]} won`;
  if (end === "connect" || quitter === null) return `${won} after ${counted(length, "move")}`;
  return `${won}: ${names[quitter] === "You" ? "you" : names[quitter]} ${QUITTING[end]}`;
}

/** @type {(summary: MatchSummary) => boolean} */
export const isSeries = ({ bestOf, games }) => games.length > 1 || (bestOf ?? 1) > 1;

/** @param {MatchSummary} summary */
export function matchOutcome({ names, wins, over, winner }) {
  const score = wins.toSorted((a, b) => b - a).join("–");
  if (winner !== null) return `${names[winner]} won the match ${score}`;
  if (over) return `The match ended level, ${score}`;
  const most = Math.max(...wins);
  const leaders = names.filter((_, player) => wins[player] === most);
  if (leaders.length > 1) return `The match is level at ${score}`;
  return `${leaders[0]} ${leaders[0] === "You" ? "lead" : "leads"} ${score}`;
}
