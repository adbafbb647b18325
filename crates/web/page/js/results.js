// How a game or a match came out, in words.

import { counted } from "./words.js";

const QUITTING = {
  resign: "resigned",
  timeout: "ran out of time",
  illegal: "made an illegal move",
  crash: "crashed",
  abandoned: "left the game",
};

/** @type {(result: GameResult | null, summary: MatchSummary, length: number) => string} */
export function gameOutcome(result, { names, you }, length) {
  if (!result) return `Unfinished after ${counted(length, "move")}`;
  const { end, winner, quitter } = result;
  if (end === "draw") return "Drawn: the board is full";
  if (end === "agreed") return "Drawn by agreement";
  if (end === "aborted") return `Aborted after ${counted(length, "move")}, with no result`;
  const won = winner === null ? "Nobody won" : `${names[winner]} won`;
  if (end === "connect" || quitter === null) return `${won} after ${counted(length, "move")}`;
  return `${won}: ${quitter === you ? "you" : names[quitter]} ${QUITTING[end]}`;
}

/** @type {(summary: MatchSummary) => boolean} */
export const isSeries = ({ bestOf, games }) => games.length > 1 || (bestOf ?? 1) > 1;

/** A match without a length is finished whenever its last game is. @type {(summary: MatchSummary) => boolean} */
export const isUnfinished = ({ over, bestOf, games }) =>
  bestOf === null ? games[games.length - 1].result === null : !over;

/** @param {MatchSummary} summary */
export function matchOutcome({ names, wins, over, winner, you }) {
  const score = wins.toSorted((a, b) => b - a).join("–");
  if (winner !== null) return `${names[winner]} won the match ${score}`;
  if (over) return `The match ended level, ${score}`;
  const leader = wins.indexOf(Math.max(...wins));
  if (wins.lastIndexOf(wins[leader]) !== leader) return `The match is level at ${score}`;
  return leader === you ? `You lead ${score}` : `${names[leader]} leads ${score}`;
}

/** @type {(matches: { summary: MatchSummary }[]) => number} */
export const gamesIn = (matches) =>
  matches.reduce((sum, { summary }) => sum + summary.games.length, 0);
