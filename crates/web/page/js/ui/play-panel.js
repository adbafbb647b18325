// The panel beside the board in Play. Each part names the kinds of table that show it.

import { allows, isMoverAway } from "../table.js";
import { actionButton, byId, enable } from "./dom.js";
import { drawMoves } from "./moves.js";
import { drawNextSteps } from "./next-steps.js";
import { drawScoreboard } from "./scoreboard.js";
import { drawVariations } from "./variations.js";

/** On a server with rooms, those are what most visitors have come for. @param {Settings} settings */
export function arrangePanel({ rooms }) {
  if (rooms) byId("friends").prepend(actionButton("play", "friend"));
  else byId("friends").remove();
}

/**
 * @param {Table | undefined} table A room has none until it has been heard from.
 * @param {{ pairing: Api.RoomPairing | null, earnedLevel: number | null, visit: (node: number) => void, nodeAt: (cursor: number) => number }} extras
 */
export function drawPanel(table, { pairing, earnedLevel, visit, nodeAt }) {
  const kind =
    table && (table.inRoom ? (table.phase === "waiting" ? "waiting" : "room") : "screen");
  byId("play").dataset.kind = kind ?? "nothing";
  for (const part of byId("play").querySelectorAll("[data-in]"))
    part.toggleAttribute("hidden", !part.matches(`[data-in~="${kind ?? "nothing"}"]`));
  if (!table) {
    for (const id of ["debrief", "failure", "help", "reactions"]) byId(id).hidden = true;
    return;
  }
  const { board, moves, inRoom, summary, hasTurn, phase } = table;
  drawScoreboard(table, pairing);
  drawNextSteps(table, earnedLevel, pairing?.ended === false);
  const line = { rules: board.rules, moves, cursor: board.discs.length };
  drawMoves(byId("play-moves"), line, (cursor) => visit(nodeAt(cursor)));
  drawVariations("play-variations", board.rules, inRoom ? [] : table.variations, ({ node }) =>
    visit(node),
  );
  const hint = !inRoom && hasTurn && phase !== "choosing-side";
  enable("play", { undo: allows(table, "undo"), redo: allows(table, "redo"), hint });
  drawConcessions(table, pairing !== null);
  byId("help").hidden = inRoom || board.rules.seats > 2 || !summary.hasPerson;
  byId("reactions").hidden = kind !== "room" || table.own === null;
}

/** @type {(table: Table, isRefereed: boolean) => void} */
function drawConcessions(table, isRefereed) {
  const { inRoom, own, actor, begun, offer, players } = table;
  const isSeated = !inRoom || (own !== null && actor !== null);
  const isUnderWay = begun || inRoom;
  /** Whether each button is shown, and whether it may be pressed. @type {[Action["action"], boolean, boolean][]} */
  const buttons = [
    ["offer-undo", inRoom && isSeated && !isRefereed, !offer],
    ["resign", isSeated, isUnderWay],
    ["offer-draw", isSeated && players.every(({ person }) => person), isUnderWay && !offer],
    ["abort", allows(table, "abort") && !isMoverAway(table), true],
  ];
  for (const [action, isShown, isApt] of buttons) {
    const button = byId("concessions").querySelector(`[data-action="${action}"]`);
    button?.toggleAttribute("hidden", !isShown);
    button?.setAttribute("aria-disabled", String(!isApt || !allows(table, action)));
  }
}
