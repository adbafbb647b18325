// Makes the calls of `calls.d.ts`, on this thread or in a worker.

import { Connect4Error, engineStopped } from "./runtime/error.js";
import { Instance } from "./runtime/instance.js";
import { loadSearch } from "./runtime/modules.js";
import { Thread } from "./runtime/thread.js";

/** @import { Fault, Requests } from "./calls.js" */

/**
 * A result, which is a promise if it comes from a worker.
 * @template {boolean} InWorker
 * @template T
 * @typedef {InWorker extends true ? Promise<T> : T} Answer
 */

/**
 * The option that cancels a call, which only a worker can heed.
 * @template {boolean} InWorker
 * @typedef {InWorker extends true ? { signal?: AbortSignal } : { signal?: undefined }} Cancellable
 */

/**
 * Checks a caller's arguments, and gives the call's fields and its signal.
 * @template [Fields=unknown]
 * @typedef {() => [Fields, AbortSignal?]} Arguments
 */

/** @template {boolean} InWorker */
export class Engine {
  #runner;
  #isClosed = false;

  /** @param {Instance | Thread} runner */
  constructor(runner) {
    this.#runner = runner;
  }

  /**
   * Starts an engine with a solver or a player in it, and gives the answer of the call that made it.
   * @template {boolean} InWorker
   * @template {"prepareSolver" | "preparePlayer"} Call
   * @param {InWorker} isInWorker
   * @param {Call} call
   * @param {Requests[Call][0]} settings
   * @returns {Promise<[Engine<InWorker>, Requests[Call][1]]>}
   */
  static async start(isInWorker, call, settings) {
    const setup = { call, fields: JSON.stringify(settings) };
    const runner = isInWorker
      ? new Thread(loadSearch, setup)
      : new Instance(await loadSearch(), setup);
    /** @type {Engine<InWorker>} */
    const engine = new Engine(runner);
    try {
      return [engine, /** @type {Requests[Call][1]} */ (await engine.ask(call, () => [settings]))];
    } catch (error) {
      engine.close();
      throw error;
    }
  }

  /**
   * @template {keyof Requests} Call
   * @param {Call} call
   * @param {Arguments<Requests[Call][0]>} check It runs in here so that, with a worker, its errors
   *   reject the promise like any others.
   * @returns {Answer<InWorker, Requests[Call][1]>}
   */
  ask(call, check) {
    const runner = this.#runner;
    const given = this.#isClosed ? refuse : check;
    const answer =
      runner instanceof Thread ? there(runner, call, given) : here(runner, call, given);
    return /** @type {Answer<InWorker, Requests[Call][1]>} */ (answer);
  }

  close() {
    this.#isClosed = true;
    this.#runner.close(closed());
  }
}

const closed = () => new Connect4Error("closed", "close() has been called");

/** @returns {never} */
function refuse() {
  throw closed();
}

/** @type {(instance: Instance, call: string, check: Arguments) => unknown} */
function here(instance, call, check) {
  const [fields, signal] = check();
  if (signal) {
    const cause = "a search on this thread cannot be cancelled: use createInWorker, or timeoutMs";
    throw new Connect4Error("argument", cause);
  }
  let reply;
  try {
    reply = instance.send(call, JSON.stringify(fields));
  } catch (cause) {
    throw engineStopped(cause);
  }
  return answerIn(reply);
}

/** @type {(thread: Thread, call: string, check: Arguments) => Promise<unknown>} */
async function there(thread, call, check) {
  const [fields, signal] = check();
  return answerIn(await thread.send(call, JSON.stringify(fields), signal));
}

/** @param {string} reply */
function answerIn(reply) {
  /** @type {{ answer?: unknown, fault?: Fault }} */
  const { answer, fault } = JSON.parse(reply);
  if (fault) throw new Connect4Error(fault.code, fault.message, { bounds: fault.bounds });
  return answer;
}
