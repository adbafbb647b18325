// The two lines above the board during a match.

import { gameOutcome, isSeries, matchOutcome } from "../results.js";
import { colour, counted, turnOrResult } from "../words.js";

/** @type {(table: Table) => { status: string, seat: number | null }} */
export function statusOf({ view, result, players, actor, thinking, placing, choosingSide }) {
  if (result) {
    const seat = result.winner === null ? null : players[result.winner].seat;
    const nobody = result.quitter === null ? "It’s a draw" : "Nobody wins";
    return { status: seat ? `${colour(seat)} wins` : nobody, seat };
  }
  if (choosingSide) return { status: "Swap or stay?", seat: null };
  const seat = view.toMove;
  if (placing > 0) return { status: `Place ${colour(seat)}’s disc`, seat };
  const isThinking = thinking && actor !== null;
  return { status: isThinking ? `${colour(seat)} is thinking…` : turnOrResult(view), seat };
}

/** @param {Table} table */
export function captionOf(table) {
  const { view, result, summary, players, actor, drawOffer } = table;
  if (actor === null) {
    const outcome = `${gameOutcome(result, summary.names, view.discs.length)}.`;
    if (!table.atEnd) return `${outcome} This is a variation.`;
    if (!isSeries(summary)) return outcome;
    return `${result?.end === "connect" ? "" : `${outcome} `}${matchOutcome(summary)}.`;
  }
  const { name, person } = players[actor];
  if (drawOffer)
    return `${players[drawOffer.by].name} offers a draw. Does ${players[drawOffer.to].name} accept?`;
  if (!person) return table.thinking ? name : "Paused";
  const subject = (/** @type {string} */ verb) =>
    name === "You" ? `You ${verb}` : `${name} ${verb}s`;
  if (table.choosingSide) return `${subject("choose")} which colour to play.`;
  if (table.placing > 0)
    return `${subject("place")} ${counted(table.placing, "more disc")}. The other player then chooses a colour.`;
  const turn = name === "You" ? "Your turn" : `${name}’s turn`;
  if (table.atEnd && !table.live) return `${turn}. Paused.`;
  const { swap, clock } = table.setup;
  if (swap === view.discs.length) {
    const chooser = players.find(({ seat }) => seat === (table.swapped ? 1 : 2));
    return `${chooser?.name} chose ${colour(chooser?.seat ?? 1)}. ${turn}.`;
  }
  if (clock && !table.begun) return `${turn}. The clocks start with the first move.`;
  return view.discs.length < view.rules.seats
    ? `${turn}. Line up ${view.rules.connect} across, down or diagonally.`
    : turn;
}
