// The buttons that a match needs only at certain moments.

import { allows, isMoverAway } from "../table.js";
import { colour } from "../words.js";
import { byId, html, update } from "./dom.js";

/** Each button's action and label. @type {(table: Table, earnedLevel: number | null) => (string[] | false)[]} */
function steps(table, earnedLevel) {
  const { phase, offer, summary, board, inRoom, hasTurn } = table;
  /** @type {(action: Action["action"], label: string) => string[] | false} */
  const ifAllowed = (action, label) => allows(table, action) && [action, label];
  const review = phase === "over" &&
    table.nodes.length > 0 &&
    board.rules.seats === 2 && ["review", "Review game"];
  const sides = [
    ifAllowed("swap", `Swap: play ${colour(1)}`),
    ifAllowed("stay", `Stay: play ${colour(2)}`),
  ];
  if (allows(table, "accept"))
    return [["accept", `Accept the ${offer?.kind}`], ["decline", "Decline"], review];
  if (inRoom)
    return [
      ...sides,
      ifAllowed("claim", "Claim the win"),
      isMoverAway(table) && ifAllowed("abort", "Abort the game"),
      !offer && ifAllowed("offer-rematch", "Rematch"),
      ifAllowed("withdraw", "Withdraw the offer"),
      review,
    ];
  if (phase === "over") {
    const again = earnedLevel ? ["promote", `Try level ${earnedLevel}`] : ["rematch", "Rematch"];
    return [ifAllowed("next-game", "Next game"), review, summary.over && again];
  }
  if (sides.some(Boolean)) return sides;
  if (!table.live) return [(!hasTurn || table.atEnd) && ["resume", "Continue"]];
  return [(table.runningClock !== null || !summary.hasPerson) && ["pause", "Pause"]];
}

/** Between two games of a tournament's pairing there is nothing to do. @type {(table: Table, earnedLevel: number | null, goesOn: boolean) => void} */
export function drawNextSteps(table, earnedLevel, goesOn) {
  const row = byId("next-steps");
  const all = goesOn && table.phase === "over" ? [] : steps(table, earnedLevel);
  const shown = all.filter((step) => step !== false);
  const buttons = shown.map(([action, label], index) => {
    const isPrimary = index === 0 && !["pause", "swap", "withdraw"].includes(action);
    const attributes = { "data-action": action, class: isPrimary ? "primary" : undefined };
    return html("button", { type: "button", ...attributes }, label);
  });
  const focused = row.contains(document.activeElement);
  update(row, ...buttons);
  if (focused && !row.contains(document.activeElement))
    (buttons[0] ?? byId("board").querySelector('[tabindex="0"]'))?.focus({ preventScroll: true });
}
