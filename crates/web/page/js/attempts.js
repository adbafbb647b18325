// The latest attempts at games and exercises. Each change reads afresh, for other tabs' sake.

import { progress } from "./progress.js";
import { recall, remember } from "./storage.js";

/** Of each kind, so that puzzles do not crowd out an unfinished game. */
const MOST = 200;

/** The oldest first. @returns {Effort[]} */
export function attempts() {
  const { all } = recall("attempts", { all: /** @type {Effort[] | null} */ (null) });
  // Earlier versions kept only the games that were still to be rated.
  return (
    all ??
    progress().unaided.map((id) => ({ id, kind: "game", position: null, standing: "unaided" }))
  );
}

/** Begins an attempt, unless it has been begun before. @type {(id: string, kind: Effort["kind"], position: Position | null) => void} */
export function beginAttempt(id, kind, position) {
  const all = attempts();
  if (all.some((attempt) => attempt.id === id)) return;
  const oldest = all.filter((attempt) => attempt.kind === kind).at(-MOST);
  const kept = all.filter((attempt) => attempt !== oldest);
  remember("attempts", { all: [...kept, { id, kind, position, standing: "unaided" }] });
}

/** @type {(ids: string[], changes: Partial<Effort>) => void} */
export function changeAttempts(ids, changes) {
  if (ids.length === 0) return;
  const all = attempts().map((each) => (ids.includes(each.id) ? { ...each, ...changes } : each));
  remember("attempts", { all });
}

/** Lets an attempt be begun afresh. @param {string} id */
export const forgetAttempt = (id) =>
  remember("attempts", { all: attempts().filter((attempt) => attempt.id !== id) });
