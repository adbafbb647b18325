// A knockout's bracket, from the round that is being played. A large one is shown a branch at a time.

import { pointsText, roundName } from "../club/words.js";
import { html, update } from "../ui/dom.js";
import { fitting, pageOf, spaceIn } from "./pages.js";
import { nameOnWall } from "./people.js";

/** In letters, as `.bracket` has them. */
const ROUND_WIDTH = 8.5;
const PAIRING_HEIGHT = 2.4;
const HEADING_HEIGHT = 1.2;

/** @type {(from: number, length: number) => number[]} */
const range = (from, length) => Array.from({ length }, (_, index) => from + index);

/** @type {(tournament: Api.Tournament, round: number, table: number) => HTMLElement} */
function pairingAt(tournament, round, table) {
  /** @type {(round: number, table: number) => Api.Pairing | undefined} */
  const find = (round, table) =>
    tournament.pairings.find((one) => one.round === round && one.table === table);
  const pairing = find(round, table);
  const people =
    pairing?.people ?? [2 * table - 1, 2 * table].map((from) => find(round - 1, from)?.winner);
  const lines = [0, 1].map((seat) => {
    const person = people[seat];
    if (!person) return html("div", { class: "quiet" }, pairing ? "Bye" : "");
    const points = people.length === 2 ? pairing?.points?.[seat] : undefined;
    const fate = pairing?.points ? (pairing.winner === person ? "through" : "out") : undefined;
    return html(
      "div",
      { class: fate },
      nameOnWall(tournament, person),
      html("b", {}, points === undefined ? "" : pointsText(points)),
    );
  });
  return html("li", {}, html("div", {}, ...lines));
}

/** Fills `place` with a page of the bracket, and says which page that is. @type {(place: HTMLElement, tournament: Api.Tournament, turn: number) => string} */
export function drawBracket(place, tournament, turn) {
  const { width, height } = spaceIn(place);
  const last = tournament.rounds ?? 1;
  const depth = Math.floor(Math.log2(fitting(height - HEADING_HEIGHT, PAIRING_HEIGHT)));
  const count = Math.min(fitting(width, ROUND_WIDTH), depth + 1, last);
  const first = Math.max(1, Math.min(tournament.round, last - count + 1));
  const { items: tables, label } = pageOf(range(1, 2 ** (last - first)), 2 ** depth, turn);
  const rounds = range(first, count).map((round, later) => {
    const shown = range(Math.ceil(tables[0] / 2 ** later), tables.length / 2 ** later);
    const pairings = shown.map((table) => pairingAt(tournament, round, table));
    return html(
      "div",
      {},
      html("h3", {}, roundName(tournament, round)),
      html("ul", {}, ...pairings),
    );
  });
  update(place, html("div", { class: "bracket" }, ...rounds));
  return label;
}
