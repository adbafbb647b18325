import { Engine } from "./engine.js";
import { checked, RULES, rulesOf } from "./options.js";
import { checkedColumn, given, PLAYED } from "./position.js";
import { Connect4Error } from "./runtime/error.js";
import { Instance } from "./runtime/instance.js";
import { loadRules } from "./runtime/modules.js";

/** @import { GameState } from "./calls.js" */
/** @import { RuleOptions } from "./options.js" */
/** @import { Position } from "./position.js" */

/**
 * @typedef {object} NotationOptions
 * @property {boolean} [zeroBased] Whether the columns in text count from 0.
 * @property {string | number} [first] The disc of a board that moved first.
 */

/** All games share one, since it keeps nothing. @type {Engine<false>} */
let engine;

/** @param {unknown} value */
function isOnlyRules(value) {
  const keys = Object.keys(Object(value));
  return keys.length > 0 && keys.every((key) => RULES.some((name) => name === key));
}

/** A game from its first move. Columns count from 0, and players from 1. */
export class Game {
  #state;

  /** Use `Game.create`. @private @param {GameState} state */
  constructor(state) {
    if (!state?.played) throw new Connect4Error("argument", "use await Game.create(), not new");
    this.#state = state;
  }

  /**
   * A game that has reached `position`. Another game brings its own rules.
   * @param {Position} [position]
   * @param {RuleOptions & NotationOptions} [options]
   */
  static async create(position = [], options) {
    const {
      zeroBased = false,
      first,
      ...sizes
    } = checked(options, [...RULES, "zeroBased", "first"]);
    if (isOnlyRules(position)) {
      const cause = 'the rules come second, as in Game.create("start", { columns: 9 })';
      throw new Connect4Error("argument", cause);
    }
    const read = given(position);
    const rules = rulesOf(sizes, "game" in read ? read.game.rules : undefined);
    const notation = { zeroBased, first: first?.toString() ?? null };
    engine ??= new Engine(new Instance(await loadRules()));
    return new Game(engine.ask("read", () => [{ position: read, rules, ...notation }]));
  }

  get [PLAYED]() {
    return this.#state.played;
  }

  /** @returns {Required<RuleOptions>} */
  get rules() {
    return rulesOf(this.#state.played.rules);
  }

  /** The moves as text, whose columns count from 1; "start" if there are none. */
  get position() {
    return this.#state.position;
  }

  /** The columns played so far. */
  get moves() {
    return [...this.#state.played.moves];
  }

  /** The number of moves so far. */
  get ply() {
    return this.#state.played.moves.length;
  }

  /** The player whose turn it is. */
  get toMove() {
    return this.#state.toMove;
  }

  get isOver() {
    return this.#state.isOver;
  }

  /** The player who made a line, or null. */
  get winner() {
    return this.#state.winner;
  }

  /** The columns that can be played: none once the game is over. */
  get legalColumns() {
    return [...this.#state.legalColumns];
  }

  /** The row and the column in `grid` of each disc of a winning line. @returns {[number, number][]} */
  get winningCells() {
    return this.#state.winningCells.map(([row, column]) => [row, column]);
  }

  /** The rows from the top, with 0 for an empty cell and else the player's number. */
  get grid() {
    return this.#state.grid.map((row) => [...row]);
  }

  /** Drops the mover's disc. @param {number} column */
  play(column) {
    const move = { game: this[PLAYED], column: checkedColumn("a column", column) };
    this.#state = engine.ask("play", () => [move]);
  }

  /** Takes back the last move, and gives its column. */
  undo() {
    const { moves } = this;
    this.#state = engine.ask("undo", () => [this[PLAYED]]);
    return moves[moves.length - 1];
  }

  copy() {
    return new Game(this.#state);
  }

  /** A picture of the board. */
  toSvg() {
    return engine.ask("svg", () => [this[PLAYED]]);
  }

  /** The board, drawn in text. */
  toString() {
    return engine.ask("draw", () => [this[PLAYED]]);
  }

  /** Its `position`, which has no rules. */
  toJSON() {
    return this.position;
  }

  [Symbol.for("nodejs.util.inspect.custom")]() {
    return `Game(${JSON.stringify(this.position)})`;
  }
}
