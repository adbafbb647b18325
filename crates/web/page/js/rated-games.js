// Which games count for a person's rating: those against a level, on the standard board, unaided.

import { STANDARD } from "./address.js";
import { conclude, counts, noteHelp, whyNotCounted } from "./aid.js";
import { beginAttempt, changeAttempts } from "./attempts.js";
import { keyOf, positionAt } from "./positions.js";
import { preferences } from "./preferences.js";
import { rate } from "./progress.js";
import { allows } from "./table.js";

/** @type {(entry: Entry, table: Table) => string} */
export const gameKey = (entry, table) => `${entry.id}:${table.gameIndex}`;

/** @type {(table: Table) => Position} */
const onBoard = ({ board, moves }) => positionAt({ rules: board.rules, moves }, board.discs.length);

/** @param {Table} table */
function opposingLevel({ players, profiles, board, setup }) {
  const isStandard =
    keyOf({ rules: board.rules, moves: [] }) === keyOf({ rules: STANDARD, moves: [] });
  const hasPerson = players.some(({ person }, player) => person && !profiles[player].assisted);
  const level = profiles.find(({ level }) => level !== null)?.level;
  return isStandard && hasPerson && !setup.swap ? level : undefined;
}

/** Not even one disc may be given, or a link could choose the computer's opening. @param {Table} table */
const canBeginRated = (table) =>
  Boolean(opposingLevel(table)) &&
  !table.result &&
  table.board.discs.length === 0 &&
  !allows(table, "redo") &&
  table.variations.length === 0;

/** Help with the first move counts too. @type {(entry: Entry, table: Table, aid: Aid) => void} */
export function noteHelpInGame(entry, table, aid) {
  const within = gameKey(entry, table);
  if (canBeginRated(table)) beginAttempt(within, "game", null);
  noteHelp({ aid, position: onBoard(table), within });
}

/**
 * Notes where the game stands and, while it is shown, the help that its board gives by itself.
 * @type {(entry: Entry, table: Table, isShown: boolean) => void}
 */
export function watchGame(entry, table, isShown) {
  const [key, position] = [gameKey(entry, table), onBoard(table)];
  if (table.result || position.moves.length === 0) return;
  if (counts(key)) changeAttempts([key], { position });
  if (!isShown) return;
  if (table.thinking && !counts(key)) noteHelp({ aid: "computer", position });
  // Until both sides have moved, there is time to switch it off.
  if (preferences.threats && position.moves.length > 1) noteHelpInGame(entry, table, "threats");
}

/** Whether a game against a level is rated, in words. @type {(entry: Entry, table: Table) => string} */
export function standingOf(entry, table) {
  if (!opposingLevel(table) || table.result) return "";
  const key = gameKey(entry, table);
  const why = whyNotCounted(key);
  if (why) return `This game is not rated: ${why}.`;
  if (!counts(key) && !canBeginRated(table)) return "This game is not rated.";
  return preferences.threats
    ? "Switch Threats off for a rated game."
    : "This game is rated, unless you take help.";
}

/**
 * Follows a step of the match, and gives the new rating if that step ended a rated game.
 * @type {(entry: Entry, action: Action | null, before: Table, after: Table) => Promise<string | null>}
 */
export async function followGame(entry, action, before, after) {
  const [key, level] = [gameKey(entry, after), opposingLevel(after)];
  if (!level) return null;
  if (action?.action === "undo" || action?.action === "visit")
    noteHelp({ aid: "undo", within: key });
  if (action?.action === "move" && canBeginRated(before)) beginAttempt(key, "game", null);
  if (!after.result || !conclude(key)) return null;
  const { winner } = after.result;
  return rate("games", {
    game: { level, won: winner === null ? null : after.players[winner].person },
  });
}
