// The wall's lists of people: who has joined, the table, and the winners.

import { nameTag } from "../club/parts.js";
import { ATTENDANCE, countedPoints, ordinal, pointsText } from "../club/words.js";
import { html, update } from "../ui/dom.js";
import { fitting, pageOf, spaceIn } from "./pages.js";

export const WINNERS = 3;
/** In letters, as `.wall-list` has it. */
const ROW_HEIGHT = 1.5;
const NAME_WIDTH = 11;
const STANDING_WIDTH = 14;
/** A short list gets larger letters. */
const ZOOMS = [1.5, 1.25, 1];
const LEAST_ZOOM = 0.8;
/** On the podium, a longer name gets smaller letters. */
const LONG_NAME = 12;

/** Nobody's name stays on the wall once they are removed. @type {(tournament: Api.Tournament, person: string) => HTMLElement} */
export function nameOnWall({ standings }, person) {
  const player = standings.find((player) => player.person === person);
  return nameTag(player && player.status !== "removed" ? player : { name: "Removed", bot: false });
}

/**
 * Fills `place` with a page of `players`, and says which page that is.
 * @type {(place: HTMLElement, players: Api.Standing[], turn: number, leastWidth: number, cellsOf: (player: Api.Standing) => Node[]) => string}
 */
function drawList(place, players, turn, leastWidth, cellsOf) {
  const { width, height } = spaceIn(place);
  const gridAt = (/** @type {number} */ zoom) => ({
    zoom,
    rows: fitting(height, ROW_HEIGHT * zoom),
    across: Math.floor(width / (leastWidth * zoom)),
  });
  const { zoom, rows, across } =
    ZOOMS.map(gridAt).find(({ rows, across }) => rows * across >= players.length) ??
    gridAt(LEAST_ZOOM);
  const columns = Math.max(1, Math.min(across, Math.ceil(players.length / rows)));
  const { items, label } = pageOf(players, rows * columns, turn, true);
  const shape = {
    "--rows": Math.min(rows, Math.ceil(players.length / columns)),
    "--columns": columns,
    "--zoom": zoom,
  };
  update(
    place,
    html(
      "ul",
      { class: "wall-list", ...shape },
      ...items.map((player) => html("li", {}, ...cellsOf(player))),
    ),
  );
  return label;
}

/** The newest come first, to see that they are in. @type {(place: HTMLElement, players: Api.Standing[], turn: number) => string} */
export const drawArrivals = (place, players, turn) =>
  drawList(place, players.toReversed(), turn, NAME_WIDTH, (player) => [nameTag(player)]);

/** @type {(place: HTMLElement, players: Api.Standing[], turn: number) => string} */
export const drawTable = (place, players, turn) =>
  drawList(place, players, turn, STANDING_WIDTH, (player) => [
    html("span", { class: "rank" }, String(player.rank)),
    nameTag(player, ATTENDANCE[player.status]),
    html("b", {}, pointsText(player.points)),
  ]);

/** @type {(place: HTMLElement, players: Api.Standing[], format: Api.Format) => void} */
export function drawWinners(place, players, format) {
  const steps = players.slice(0, WINNERS).map((player, index) => {
    const isTied = players[index + 1]?.points === player.points;
    const points = `${countedPoints(player.points)}${isTied ? ", on tie-break" : ""}`;
    return html(
      "li",
      { class: player.name.length > LONG_NAME ? "long" : undefined },
      html("b", {}, ordinal(player.rank)),
      nameTag(player),
      format === "knockout" ? "" : html("span", {}, points),
    );
  });
  update(place, ...steps);
}
