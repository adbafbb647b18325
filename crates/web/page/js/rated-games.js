// Which games count for a person's rating: those against a level, on the standard board, unaided.

import { STANDARD } from "./address.js";
import { keyOf } from "./positions.js";
import { beginUnaided, endUnaided, rate } from "./progress.js";
import { allows } from "./table.js";

/** @type {(entry: Entry, table: Table) => string} */
export const gameKey = (entry, table) => `${entry.id}:${table.gameIndex}`;

/** @param {Table} table */
function opposingLevel({ players, profiles, board, setup }) {
  const isStandard =
    keyOf({ rules: board.rules, moves: [] }) === keyOf({ rules: STANDARD, moves: [] });
  const hasPerson = players.some(({ person }, player) => person && !profiles[player].assisted);
  const level = profiles.find(({ level }) => level !== null)?.level;
  return isStandard && hasPerson && !setup.swap ? level : undefined;
}

/**
 * Follows a step of the match, and gives the new rating if that step ended a rated game.
 * @type {(entry: Entry, action: Action | null, before: Table, after: Table) => Promise<string | null>}
 */
export async function followGame(entry, action, before, after) {
  const [key, level] = [gameKey(entry, after), opposingLevel(after)];
  if (!level) return null;
  if (action?.action === "undo" || action?.action === "visit") endUnaided(key);
  const isFirstTry =
    before.board.discs.length < 2 && !allows(before, "redo") && before.variations.length === 0;
  if (action?.action === "move" && before.hasTurn && isFirstTry) beginUnaided(key);
  if (!after.result || !endUnaided(key)) return null;
  const { winner } = after.result;
  return rate("games", {
    game: { level, won: winner === null ? null : after.players[winner].person },
  });
}
