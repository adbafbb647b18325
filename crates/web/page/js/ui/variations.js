// The lines that branch off the one on the board.

import { seatAt } from "../positions.js";
import { button, byId, html, update } from "./dom.js";
import { drawLine } from "./moves.js";

const SHOWN_MOVES = 7;
const ENDINGS = {
  connect: "won",
  draw: "drawn",
  agreed: "drawn",
  resign: "resigned",
  timeout: "out of time",
  illegal: "forfeited",
  crash: "forfeited",
  aborted: "aborted",
  abandoned: "abandoned",
};

/**
 * @template {{ shared: number, moves: number[], result?: GameResult | null }} V
 * @param {string} id
 * @param {Rules} rules
 * @param {V[]} variations
 * @param {(variation: V) => void} onPick
 */
export function drawVariations(id, rules, variations, onPick) {
  const items = variations.map((variation) => {
    const { shared, moves, result } = variation;
    const own = moves.map((column, ply) => ({ column, seat: seatAt(rules, ply) })).slice(shared);
    const ending = result ? ENDINGS[result.end] : "";
    const steps = [...moves.slice(shared), ending].join(" ").trim();
    const name = `Variation from move ${shared + 1}: ${steps}`;
    // The key makes `update` replace a button whose line has changed.
    const attributes = { "aria-label": name, "data-key": JSON.stringify(variation) };
    const item = button(`${shared + 1}. `, () => onPick(variation), attributes);
    item.append(drawLine(own, SHOWN_MOVES), html("small", {}, ending && ` ${ending}`));
    return html("li", {}, item);
  });
  byId(id).hidden = items.length === 0;
  update(byId(id), html("h2", {}, "Variations"), html("ul", {}, ...items));
}
