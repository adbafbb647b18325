// Loads the WebAssembly modules. The rules are a small one, so that a board can be played on while
// the large one, with the players, the solver and its book, is still on its way.

import { Connect4Error } from "./error.js";
import { read } from "./platform.js";

/**
 * Modules are not streamed, because that fails on hosts that do not know the media type.
 * @param {URL} url
 */
async function compile(url) {
  try {
    return await WebAssembly.compile(await read(url));
  } catch (cause) {
    throw new Connect4Error("load", `${url} could not be loaded: ${cause}`, { cause });
  }
}

/**
 * Keeps a module once it has arrived, and tries again after a failure.
 * @param {() => Promise<WebAssembly.Module>} load
 */
function kept(load) {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let module;
  return () => {
    module ??= load().catch((error) => {
      module = undefined;
      throw error;
    });
    return module;
  };
}

export const loadRules = kept(() => compile(new URL("./rules.wasm", import.meta.url)));

/** A browser without SIMD cannot compile the usual module, and gets a plain one. */
export const loadSearch = kept(() =>
  compile(new URL("./search.wasm", import.meta.url)).catch((error) => {
    if (!(error.cause instanceof WebAssembly.CompileError)) throw error;
    return compile(new URL("./search-plain.wasm", import.meta.url));
  }),
);
