// The games on the wall. They show the discs and the score, and nothing that could help a player.

import { pointsText } from "../club/words.js";
import { ask } from "../engine.js";
import { Board } from "../ui/board.js";
import { discIcon, fill, html, update } from "../ui/dom.js";
import { fitting, pageOf, spaceIn } from "./pages.js";
import { nameOnWall } from "./people.js";

/** In letters, as `.wall-game` has them. */
const NAMES_HEIGHT = 2.6;
const GAP = 0.6;
const LEAST_SIDE = 8;
const MOST_BOARDS = 6;

class Game {
  #names = html("div");
  #root = html("div", { class: "board", inert: "" });
  #board = new Board(this.#root, () => {});
  element = html("div", { class: "wall-game" }, this.#names, this.#root);
  /** The moves that are on the board or on their way. @type {string | undefined} */
  #moves;
  #isAsking = false;

  /** @type {(tournament: Api.Tournament, people: string[], room: Api.State) => void} */
  show(tournament, people, room) {
    const lines = people.map((person, seat) =>
      html(
        "p",
        { "aria-current": room.to_move === seat + 1 },
        discIcon(room.players[seat].disc),
        nameOnWall(tournament, person),
        html("b", {}, pointsText(room.pairing?.points[seat] ?? 0)),
      ),
    );
    update(this.#names, ...lines);
    if (!this.#isAsking && this.#moves !== room.moves.join()) this.#place(room);
  }

  /** The next drawing catches up with what was played meanwhile. @param {Api.State} room */
  async #place({ columns, rows, connect, moves }) {
    [this.#moves, this.#isAsking] = [moves.join(), true];
    try {
      this.#board.show(
        await ask("view", { rules: { columns, rows, connect, seats: 2 }, moves }),
        false,
      );
    } catch {
      this.#moves = undefined;
    }
    this.#isAsking = false;
  }
}

/** The columns and rows in which `count` boards come out largest. @type {(count: number, space: { width: number, height: number }, shape: number) => { columns: number, rows: number }} */
function gridFor(count, { width, height }, shape) {
  const grids = Array.from({ length: count }, (_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(count / (index + 1))];
    return {
      columns,
      rows,
      side: Math.min(width / columns - GAP, (height / rows - GAP - NAMES_HEIGHT) * shape),
    };
  });
  return grids.reduce((best, grid) => (grid.side > best.side ? grid : best));
}

export class Boards {
  /** Those on show, by room. @type {Map<string, Game>} */
  #games = new Map();
  #place;

  /** @param {HTMLElement} place */
  constructor(place) {
    this.#place = place;
  }

  /** Shows a page of `rooms`, and says which page that is. @type {(tournament: Api.Tournament, rooms: Api.State[], turn: number) => string} */
  show(tournament, rooms, turn) {
    const space = spaceIn(this.#place);
    const most = Math.min(
      MOST_BOARDS,
      fitting(space.width, LEAST_SIDE) * fitting(space.height, LEAST_SIDE),
    );
    const size = Math.ceil(rooms.length / Math.ceil(rooms.length / most)) || 1;
    const { items, label } = pageOf(rooms, size, turn);
    const { columns, rows } = gridFor(size, space, tournament.columns / tournament.rows);
    fill(this.#place, { "--across": columns, "--down": rows });
    this.#games = new Map(items.map(({ room }) => [room, this.#games.get(room) ?? new Game()]));
    const elements = [...this.#games.values()].map(({ element }) => element);
    const { children } = this.#place;
    if (
      elements.length !== children.length ||
      elements.some((element, index) => element !== children[index])
    )
      this.#place.replaceChildren(...elements);
    for (const room of items) {
      const people =
        tournament.pairings.find((pairing) => pairing.room === room.room)?.people ?? [];
      this.#games.get(room.room)?.show(tournament, people, room);
    }
    return label;
  }
}
