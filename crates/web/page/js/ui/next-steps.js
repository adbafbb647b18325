// The buttons that a match needs only at certain moments.

import { colour } from "../words.js";
import { byId, html, update } from "./dom.js";

/** @typedef {{ earnedLevel: number | null, hasMoves: boolean }} Extras */

/** Each button's action and label. @type {(table: Table, extras: Extras) => (string[] | false)[]} */
function steps(table, { earnedLevel, hasMoves }) {
  const { actor, players, summary, view } = table;
  if (actor === null) {
    const again = earnedLevel ? ["promote", `Try level ${earnedLevel}`] : ["rematch", "Rematch"];
    return [
      table.canPlayNext && ["next", "Next game"],
      hasMoves && view.rules.seats === 2 && ["review", "Review game"],
      summary.over && again,
    ];
  }
  if (table.drawOffer)
    return [
      ["accept", "Accept the draw"],
      ["decline", "Decline"],
    ];
  if (table.choosingSide && players[actor].person)
    return [
      ["swap", `Swap: play ${colour(1)}`],
      ["stay", `Stay: play ${colour(2)}`],
    ];
  const isHeld = !players[actor].person || table.atEnd;
  if (!table.live) return [isHeld && ["resume", "Continue"]];
  const canPause = table.runningClock !== null || !players.some(({ person }) => person);
  return [canPause && ["pause", "Pause"]];
}

/** @type {(table: Table, extras: Extras) => void} */
export const drawNextSteps = (table, extras) => drawSteps(byId("next-steps"), steps(table, extras));

/** @type {(row: HTMLElement, all: (string[] | false)[]) => void} */
export function drawSteps(row, all) {
  const shown = all.filter((step) => step !== false);
  const buttons = shown.map(([action, label], index) => {
    const isPrimary = index === 0 && !["pause", "swap"].includes(action);
    const attributes = { "data-action": action, class: isPrimary ? "primary" : undefined };
    return html("button", { type: "button", ...attributes }, label);
  });
  const focused = row.contains(document.activeElement);
  update(row, ...buttons);
  if (focused && !row.contains(document.activeElement))
    (buttons[0] ?? byId("board").querySelector('[tabindex="0"]'))?.focus({ preventScroll: true });
}
