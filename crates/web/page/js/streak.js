// The count of solved puzzles, which puzzles of a length and puzzles by topic share.

import { keyOf } from "./positions.js";
import { recall, remember } from "./storage.js";

/** Read afresh for each change, since another tab may have solved puzzles meanwhile. */
export const record = () => recall("puzzles", { winIn: 3, streak: 0, bestStreak: 0, solved: 0 });

/** @param {Partial<ReturnType<record>>} changes */
export const changeRecord = (changes) => remember("puzzles", { ...record(), ...changes });

/** A puzzle goes by its position, so that its link does not give a second try. @param {Position} position */
export const puzzleKey = (position) => `puzzle:${keyOf(position)}`;

export const endStreak = () => changeRecord({ streak: 0 });

/** @param {boolean} isUnaided */
export function countSolved(isUnaided) {
  // Help has ended the streak already, and another tab may have begun a new one since.
  const streak = record().streak + Number(isUnaided);
  const { bestStreak, solved } = record();
  changeRecord({ streak, bestStreak: Math.max(streak, bestStreak), solved: solved + 1 });
}

export const streakWords = () => `That makes a streak of ${record().streak}.`;

/** What help with an open puzzle would cost. @param {boolean} isRated */
export function costOfHelp(isRated) {
  const { streak } = record();
  const lost = streak > 0 ? `your streak of ${streak} ends` : "it will not start a streak";
  return `This gives the puzzle away, so ${lost}${isRated ? ", and your rating counts it as failed" : ""}.`;
}
