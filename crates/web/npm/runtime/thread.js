// Runs a module off the main thread.

import { engineStopped } from "./error.js";
import { startWorker } from "./platform.js";

/** How long a cancelled search may run on, since ending its worker also loses the solver's table. */
const GRACE = 200;

/**
 * @typedef {object} Job
 * @property {string} call
 * @property {string} fields
 * @property {(reply: string) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/** A worker that answers one call at a time, in the order in which they are made. */
export class Thread {
  /** The first is running. @type {Job[]} */
  #jobs = [];
  /** @type {import("./platform.js").AnyWorker | undefined} */
  #worker;
  #load;
  #setup;

  /**
   * @param {() => Promise<WebAssembly.Module>} load
   * @param {import("./instance.js").Message} [setup]
   */
  constructor(load, setup) {
    this.#load = load;
    this.#setup = setup;
  }

  /** @type {(call: string, fields: string, signal?: AbortSignal) => Promise<string>} */
  async send(call, fields, signal) {
    signal?.throwIfAborted();
    let cancel = () => {};
    try {
      return await new Promise((resolve, reject) => {
        const job = { call, fields, resolve, reject };
        cancel = () => this.#cancel(job, signal?.reason);
        signal?.addEventListener("abort", cancel);
        if (this.#jobs.push(job) === 1) this.#runFirst();
      });
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** Ends the worker, and fails every call with `reason`. @param {unknown} reason */
  close(reason) {
    for (const job of this.#jobs.splice(0)) job.reject(reason);
    this.#endWorker();
  }

  /** @type {(job: Job, reason: unknown) => void} */
  #cancel(job, reason) {
    job.reject(reason);
    if (job === this.#jobs[0]) setTimeout(() => this.#abandon(job, reason), GRACE);
    else this.#jobs = this.#jobs.filter((other) => other !== job);
  }

  async #runFirst() {
    const [job] = this.#jobs;
    if (!job) return this.#worker?.unref?.();
    try {
      const module = await this.#load();
      if (job !== this.#jobs[0]) return;
      this.#worker ??= this.#startWorker();
      this.#worker.ref?.();
      this.#worker.postMessage({ module, setup: this.#setup, call: job.call, fields: job.fields });
    } catch (error) {
      this.#abandon(job, error);
    }
  }

  /** A worker that has been ended may still be heard from. */
  #startWorker() {
    const worker = startWorker(
      (reply) => {
        if (worker !== this.#worker) return;
        this.#jobs.shift()?.resolve(reply);
        this.#runFirst();
      },
      (cause) => {
        if (worker === this.#worker) this.#abandon(this.#jobs[0], engineStopped(cause));
      },
    );
    return worker;
  }

  /**
   * A busy worker hears no messages, so it is ended.
   * @type {(job: Job | undefined, reason: unknown) => void}
   */
  #abandon(job, reason) {
    if (job !== this.#jobs[0]) return;
    this.#jobs.shift()?.reject(reason);
    this.#endWorker();
    this.#runFirst();
  }

  #endWorker() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
