import { Engine } from "./engine.js";
import { bytesOf, checked, RULES, rulesOf } from "./options.js";
import { given } from "./position.js";
import { Connect4Error } from "./runtime/error.js";

/** @import { Analysis, Question, ReviewedMove, Story, Study } from "./calls.js" */
/** @import { Answer, Cancellable } from "./engine.js" */
/** @import { RuleOptions } from "./options.js" */
/** @import { Position } from "./position.js" */

/**
 * @typedef {object} TableOptions
 * @property {number | string} [memory] The size of the table: bytes, or text such as "256MB".
 * @property {boolean} [book] With false, even the positions of the built-in book are searched.
 */
/** @typedef {RuleOptions & TableOptions} SolverOptions */
/** @typedef {{ timeoutMs?: number }} Timed After this long, the call fails with the code "timeout". */
/** @typedef {{ weak?: boolean }} Weak With true, a score is only its sign, which is quicker. */
/** @typedef {{ thinkMs?: number }} Thinking What is not proved in this time is estimated. */
/** @typedef {{ opening?: number }} Opening So many moves were given, and none of them is to blame. */

/**
 * Finds the value of two-player positions. It remembers what it has proved, so keep one.
 *
 * A score is for the side to move: 0 is a draw, and a win scores higher the sooner it comes.
 * @template {boolean} [InWorker=false]
 */
export class Solver {
  #engine;
  #rules;

  /**
   * Use `Solver.create`.
   * @private
   * @param {Engine<InWorker>} engine
   * @param {Required<RuleOptions>} rules
   */
  constructor(engine, rules) {
    if (!(engine instanceof Engine))
      throw new Connect4Error("argument", "use await Solver.create(), not new");
    this.#engine = engine;
    this.#rules = rules;
  }

  /** A solver that searches on this thread, and answers at once. @param {SolverOptions} [options] */
  static create(options) {
    return Solver.#start(options, false);
  }

  /** A solver with a worker of its own, which answers with promises. @param {SolverOptions} [options] */
  static createInWorker(options) {
    return Solver.#start(options, true);
  }

  /**
   * @template {boolean} InWorker
   * @param {SolverOptions | undefined} options
   * @param {InWorker} isInWorker
   * @returns {Promise<Solver<InWorker>>}
   */
  static async #start(options, isInWorker) {
    const { memory, book = true, ...sizes } = checked(options, [...RULES, "memory", "book"]);
    const settings = {
      rules: rulesOf(sizes),
      memory: memory === undefined ? null : bytesOf(memory),
      book,
    };
    const [engine] = await Engine.start(isInWorker, "prepareSolver", settings);
    return new Solver(engine, settings.rules);
  }

  /** @returns {Required<RuleOptions>} */
  get rules() {
    return { ...this.#rules };
  }

  /**
   * @param {Position} position
   * @param {Weak & Timed & Cancellable<InWorker>} [options]
   * @returns {Answer<InWorker, number>}
   */
  score(position, options) {
    return this.#engine.ask("score", () => question(position, options, "weak"));
  }

  /**
   * The score of playing each column, with null where it cannot be played.
   * @param {Position} position
   * @param {Weak & Timed & Cancellable<InWorker>} [options]
   * @returns {Answer<InWorker, (number | null)[]>}
   */
  scores(position, options) {
    return this.#engine.ask("scores", () => question(position, options, "weak"));
  }

  /**
   * Every column with the best score. This is quicker than scoring each.
   * @param {Position} position
   * @param {Timed & Cancellable<InWorker>} [options]
   * @returns {Answer<InWorker, number[]>}
   */
  bestColumns(position, options) {
    return this.#engine.ask("bestColumns", () => question(position, options));
  }

  /**
   * Perfect play by both sides to the end of the game.
   * @param {Position} position
   * @param {Timed & Cancellable<InWorker>} [options]
   * @returns {Answer<InWorker, number[]>}
   */
  bestLine(position, options) {
    return this.#engine.ask("bestLine", () => question(position, options));
  }

  /**
   * What each column is worth: proved as far as a second or `thinkMs` allows, and else estimated.
   * @param {Position} position
   * @param {Thinking & Cancellable<InWorker>} [options]
   * @returns {Answer<InWorker, Analysis>}
   */
  analyze(position, options) {
    return this.#engine.ask("analyze", () => study(position, options));
  }

  /**
   * The verdict on each move of a game. `thinkMs` is the time for one move.
   * @param {Position} game
   * @param {Thinking & Opening & Cancellable<InWorker>} [options]
   * @returns {Answer<InWorker, ReviewedMove[]>}
   */
  review(game, options) {
    return this.#engine.ask("review", () => study(game, options, "opening"));
  }

  /**
   * How a game was won, its key moves, and what went well.
   * @param {Position} game
   * @param {Thinking & Opening & Cancellable<InWorker>} [options]
   * @returns {Answer<InWorker, Story>}
   */
  story(game, options) {
    return this.#engine.ask("story", () => study(game, options, "opening"));
  }

  /** Gives up the table and the worker. Calls that are still waiting fail. */
  close() {
    this.#engine.close();
  }
}

/**
 * @param {Position} position
 * @param {Weak & Timed & { signal?: AbortSignal } | undefined} options
 * @param {"weak"[]} more
 * @returns {[Question, AbortSignal?]}
 */
function question(position, options, ...more) {
  const { weak, timeoutMs, signal } = checked(options, [...more, "timeoutMs", "signal"]);
  return [{ position: given(position), weak, timeoutMs }, signal];
}

/**
 * @param {Position} position
 * @param {Thinking & Opening & { signal?: AbortSignal } | undefined} options
 * @param {"opening"[]} more
 * @returns {[Study, AbortSignal?]}
 */
function study(position, options, ...more) {
  const { opening = 0, thinkMs, signal } = checked(options, [...more, "thinkMs", "signal"]);
  return [{ position: given(position), opening, thinkMs }, signal];
}
