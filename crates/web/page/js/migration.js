// Brings into the library what version 1 of the page stored: one match for the browser, and one
// for each open tab.

import { draft, find, keep } from "./library.js";
import { begin } from "./match.js";
import { keyOf, shown } from "./positions.js";
import { forget, recall } from "./storage.js";
import { subjectOf } from "./study.js";

/** @param {Version1} stored */
async function adoptMatch(stored) {
  const { table } = await begin({ version1: stored });
  // The same match gets the same id, so it is kept once however many tabs hold it.
  const id = `v1-${[keyOf(stored), stored.players, ...stored.earlier].join(";")}`;
  const entry = { ...draft(table, null), id };
  if (stored.moves.length + stored.earlier.length === 0) return { entry, isSafe: true };
  const known = await find(id);
  if (known) return { entry: known, isSafe: true };
  Object.assign(entry, { revision: 1, played: entry.changed });
  return { entry, isSafe: (await keep([entry])) !== "unstored" };
}

export async function migrateStorage() {
  const { session } = recall("game", { session: /** @type {Version1 | null} */ (null) });
  if (session && (await adoptMatch(session)).isSafe) forget("game");
}

/**
 * @param {{ mode: ModeName, session: Version1, analysis: Line, reviewCursor: number, puzzle: Puzzle | null }} state
 * @returns {Promise<Partial<State>>}
 */
export async function migrateTab({ mode, session, analysis, reviewCursor, puzzle }) {
  const { entry } = await adoptMatch(session);
  const subject = subjectOf(entry, session.earlier.length);
  const review = { ...subject, cursor: Math.min(reviewCursor, subject.cursor), untouched: false };
  return { mode, entry, analysis: { ...analysis, source: keyOf(shown(session)) }, review, puzzle };
}
