// Carries requests to WebAssembly. The rules are a small module, so that the board is playable while
// the large one, with the players, the solver and its book, is still on its way.

import { compileRules, compileSearch } from "./modules.js";

/** How long a cancelled search may run on, since ending its worker also loses the solver's table. */
const GRACE = 200;

/** @typedef {{ request: string, resolve: (reply: string) => void, reject: (error: unknown) => void }} Job */

/** A worker that answers one request at a time. */
class Runner {
  /** The first is running. @type {Job[]} */
  #jobs = [];
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #module;
  #file;
  #compile;

  /** @param {string} file @param {() => Promise<WebAssembly.Module>} compile */
  constructor(file, compile) {
    this.#file = file;
    this.#compile = compile;
  }

  load() {
    this.#module ??= this.#compile().catch((cause) => {
      this.#module = undefined;
      throw new Error(`${this.#file} could not be loaded. Check the connection.`, { cause });
    });
    return this.#module;
  }

  /** @type {(request: string, signal?: AbortSignal) => Promise<string>} */
  send(request, signal) {
    return new Promise((resolve, reject) => {
      const job = { request, resolve, reject };
      signal?.addEventListener("abort", () => {
        reject(signal.reason);
        if (job === this.#jobs[0]) setTimeout(() => this.#abandon(job, signal.reason), GRACE);
        else this.#jobs = this.#jobs.filter((other) => other !== job);
      });
      if (this.#jobs.push(job) === 1) this.#runFirst();
    });
  }

  async #runFirst() {
    const [job] = this.#jobs;
    if (!job) return;
    try {
      const module = await this.load();
      if (job !== this.#jobs[0]) return;
      this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      this.#worker.onmessage = ({ data }) => {
        job.resolve(data);
        this.#jobs.shift();
        this.#runFirst();
      };
      this.#worker.onerror = ({ message }) =>
        this.#abandon(
          job,
          new Error(`The engine stopped: ${message ?? "its worker did not load"}`),
        );
      this.#worker.postMessage({ module, request: job.request });
    } catch (error) {
      this.#abandon(job, error);
    }
  }

  /**
   * A busy worker hears no messages, so it is ended.
   * @type {(job: Job, reason: unknown) => void}
   */
  #abandon(job, reason) {
    if (job !== this.#jobs[0]) return;
    job.reject(reason);
    if (this.#worker) {
      this.#worker.onmessage = null;
      this.#worker.terminate();
    }
    this.#worker = undefined;
    this.#jobs.shift();
    this.#runFirst();
  }
}

const rules = new Runner("rules.wasm", compileRules);
const search = new Runner("search.wasm", compileSearch);

// A failure here is reported by the first request that needs the module.
rules
  .load()
  .then(() => search.load())
  .catch(() => {});

/**
 * @param {string} request
 * @param {AbortSignal} [signal] Given with every search, to cancel it.
 */
export const send = (request, signal) => (signal ? search : rules).send(request, signal);
