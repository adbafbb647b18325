// Makes the calls of `calls.d.ts`, on this thread or in a worker.

import { Connect4Error, engineStopped } from "./runtime/error.js";
import { Instance } from "./runtime/instance.js";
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

/** @template {boolean} InWorker */
export class Engine {
  #runner;
  #isClosed = false;

  /** @param {Instance | Thread} runner */
  constructor(runner) {
    this.#runner = runner;
  }

  /**
   * @template {boolean} InWorker
   * @param {() => Promise<WebAssembly.Module>} load
   * @param {InWorker} isInWorker
   * @returns {Promise<Engine<InWorker>>}
   */
  static async start(load, isInWorker) {
    return new Engine(isInWorker ? new Thread(load) : new Instance(await load()));
  }

  /**
   * @template {keyof Requests} Call
   * @param {Call} call
   * @param {() => Requests[Call][0] & { signal?: AbortSignal }} prepare Checks the arguments. It
   *   runs in here so that, with a worker, its errors reject the promise like any others.
   * @returns {Answer<InWorker, Requests[Call][1]>}
   */
  ask(call, prepare) {
    const runner = this.#runner;
    const fields = () => {
      if (this.#isClosed) throw closed();
      return prepare();
    };
    const answer =
      runner instanceof Thread ? there(runner, call, fields) : here(runner, call, fields);
    return /** @type {Answer<InWorker, Requests[Call][1]>} */ (answer);
  }

  /**
   * Makes the first call of a solver or a player, and leaves no worker behind if that fails.
   * @template {keyof Requests} Call
   * @param {Call} call
   * @param {Requests[Call][0]} settings
   * @returns {Promise<Requests[Call][1]>}
   */
  async prepare(call, settings) {
    try {
      return /** @type {Requests[Call][1]} */ (await this.ask(call, () => settings));
    } catch (error) {
      this.close();
      throw error;
    }
  }

  close() {
    this.#isClosed = true;
    this.#runner.close(closed());
  }
}

const closed = () => new Connect4Error("closed", "close() has been called");

/** @type {(instance: Instance, call: string, prepare: () => { signal?: AbortSignal }) => unknown} */
function here(instance, call, prepare) {
  const { signal, ...fields } = prepare();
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

/** @type {(thread: Thread, call: string, prepare: () => { signal?: AbortSignal }) => Promise<unknown>} */
async function there(thread, call, prepare) {
  const { signal, ...fields } = prepare();
  return answerIn(await thread.send(call, JSON.stringify(fields), signal));
}

/** @param {string} reply */
function answerIn(reply) {
  /** @type {{ answer?: unknown, fault?: Fault }} */
  const { answer, fault } = JSON.parse(reply);
  if (fault) throw new Connect4Error(fault.code, fault.message, { bounds: fault.bounds });
  return answer;
}
