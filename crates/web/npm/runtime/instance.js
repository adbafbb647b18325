// Runs a module on this thread. The other side of this boundary is src/wasm.rs.

import { bind } from "./bindings.js";

/** @typedef {{ call: string, fields: string }} Message */

/** A module with a memory of its own, which the garbage collector frees with it. */
export class Instance {
  #module;
  #setup;
  /** @type {ReturnType<typeof bind> | undefined} */
  #running;

  /**
   * @param {WebAssembly.Module} module
   * @param {Message} [setup] It is sent first after each start.
   */
  constructor(module, setup) {
    this.#module = module;
    this.#setup = setup;
  }

  /** @type {(call: string, fields: string) => string} */
  send(call, fields) {
    try {
      if (!this.#running) {
        this.#running = bind();
        this.#running.initSync({ module: this.#module });
        if (this.#setup) this.#running.respond(this.#setup.call, this.#setup.fields);
      }
      return this.#running.respond(call, fields);
    } catch (cause) {
      // A trap leaves the memory in any state, so the next call starts afresh.
      this.close();
      throw cause;
    }
  }

  close() {
    this.#running = undefined;
  }
}
