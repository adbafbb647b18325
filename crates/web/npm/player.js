import { Engine } from "./engine.js";
import { checked, RULES, rulesOf, wrong } from "./options.js";
import { given } from "./position.js";
import { Connect4Error } from "./runtime/error.js";

/** @import { Answer, Cancellable } from "./engine.js" */
/** @import { RuleOptions } from "./options.js" */
/** @import { Position } from "./position.js" */

/** @typedef {RuleOptions & { seed?: number }} PlayerOptions Without a seed, one is picked at random. */

const randomSeed = () => Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);

/**
 * A built-in player, named by a spec such as "level:3", "mcts:sims=1000", "net" or "perfect".
 * @template {boolean} [InWorker=false]
 */
export class Player {
  #engine;
  #seed;
  #game = 0;

  /**
   * Use `Player.create`.
   * @private
   * @param {Engine<InWorker>} engine
   * @param {number} seed
   * @param {string} name
   */
  constructor(engine, seed, name) {
    if (!(engine instanceof Engine))
      throw new Connect4Error("argument", "use await Player.create(), not new");
    this.#engine = engine;
    this.#seed = seed;
    /** The spec's label, or else the spec. @readonly */
    this.name = name;
  }

  /**
   * A player that thinks on this thread, and answers at once.
   * @param {string} spec
   * @param {PlayerOptions} [options]
   */
  static create(spec, options) {
    return Player.#start(spec, options, false);
  }

  /**
   * A player with a worker of its own, which answers with promises.
   * @param {string} spec
   * @param {PlayerOptions} [options]
   */
  static createInWorker(spec, options) {
    return Player.#start(spec, options, true);
  }

  /**
   * @template {boolean} InWorker
   * @param {string} spec
   * @param {PlayerOptions | undefined} options
   * @param {InWorker} isInWorker
   * @returns {Promise<Player<InWorker>>}
   */
  static async #start(spec, options, isInWorker) {
    if (typeof spec !== "string") throw wrong("a player's spec", 'text such as "level:3"', spec);
    const { seed = randomSeed(), ...sizes } = checked(options, [...RULES, "seed"]);
    const settings = { spec, rules: rulesOf(sizes) };
    const [engine, name] = await Engine.start(isInWorker, "preparePlayer", settings);
    return new Player(engine, seed, name);
  }

  /**
   * The column that it plays.
   * @param {Position} position
   * @param {Cancellable<InWorker>} [options]
   * @returns {Answer<InWorker, number>}
   */
  choose(position, options) {
    return this.#engine.ask("choose", () => [
      { position: given(position), seed: this.#seed, game: this.#game },
      checked(options, ["signal"]).signal,
    ]);
  }

  /** Starts a new game, whose random choices all follow from `seed`. @param {number} [seed] */
  newGame(seed = randomSeed()) {
    checked({ seed }, ["seed"]);
    this.#seed = seed;
    this.#game++;
  }

  /** Gives up its memory and its worker. Calls that are still waiting fail. */
  close() {
    this.#engine.close();
  }
}
