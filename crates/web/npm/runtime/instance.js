// Runs a module on this thread. The other side of this boundary is src/wasm.rs.

import { bind } from "./bindings.js";

/** A module with a memory of its own, which the garbage collector frees with it. */
export class Instance {
  #module;
  /** @type {ReturnType<typeof bind> | undefined} */
  #running;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /** @type {(call: string, fields: string) => string} */
  send(call, fields) {
    try {
      if (!this.#running) {
        this.#running = bind();
        this.#running.initSync({ module: this.#module });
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
