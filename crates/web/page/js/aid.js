// What counts as help, for games, puzzles, one's own mistakes and lessons alike.
//
// Help is tied to a position and not to a button, so it counts by whatever way, and in whichever
// tab, the position was reached.

import { attempts, changeAttempts } from "./attempts.js";
import { isSameGame } from "./likeness.js";
import { positionAt } from "./positions.js";

/** Each kind of help, as the reason that an attempt does not count. @type {Record<Aid, string>} */
const REASONS = {
  slip: "a wrong move was tried",
  hint: "a hint was given",
  solution: "the solution was shown",
  warning: "a move was held back by a warning",
  threats: "Threats was on",
  undo: "a move was taken back",
  analysis: "its position was in the analysis",
  review: "its position was reviewed",
  computer: "the computer played its position in another game",
  puzzle: "its position was opened as a puzzle",
};

/** @type {Record<Effort["kind"], (aid: Aid) => boolean>} */
const IS_SPOILED_BY = {
  game: () => true,
  mistake: () => true,
  // A puzzle's own link gives nothing away.
  puzzle: (aid) => aid !== "puzzle",
  // Slips and hints are how a lesson teaches.
  lesson: (aid) => aid === "solution" || aid === "analysis",
};

/** @type {(id: string) => Effort | undefined} */
const attemptAt = (id) => attempts().find((attempt) => attempt.id === id);

/** Whether an attempt is under way, and has had no help. @param {string} id */
export const counts = (id) => attemptAt(id)?.standing === "unaided";

/** Why an attempt that was begun does not count, or else nothing. @param {string} id */
export function whyNotCounted(id) {
  const standing = attemptAt(id)?.standing ?? "unaided";
  if (standing === "unaided") return "";
  return standing === "over" ? "it has been played before" : REASONS[standing];
}

/** @type {(help: Assistance, attempt: Effort) => boolean} */
function spoils({ aid, position, within }, { id, kind, position: own, standing }) {
  if (standing !== "unaided" || !IS_SPOILED_BY[kind](aid)) return false;
  if (id === within) return true;
  if (!position || !own) return false;
  // A review judges every position that its game went through.
  return isSameGame(own, aid === "review" ? positionAt(position, own.moves.length) : position);
}

/** The ids of the attempts that `help` would spoil. @param {Assistance} help */
export const spoiledBy = (help) =>
  attempts().flatMap((attempt) => (spoils(help, attempt) ? attempt.id : []));

/** Notes help that is given, and gives the ids of the attempts that it spoils. @param {Assistance} help */
export function noteHelp(help) {
  const spoiled = spoiledBy(help);
  changeAttempts(spoiled, { standing: help.aid, position: null });
  return spoiled;
}

/** Ends an attempt, and says whether it counts. It does so only once. @param {string} id */
export function conclude(id) {
  const isUnaided = counts(id);
  if (isUnaided) changeAttempts([id], { standing: "over", position: null });
  return isUnaided;
}
