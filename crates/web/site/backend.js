// Carries requests to the engine of the npm package, whose runtime the build puts beside this file.

import { loadRules, loadSearch } from "./runtime/modules.js";
import { Thread } from "./runtime/thread.js";

/** @type {(name: string, load: () => Promise<WebAssembly.Module>) => Thread} */
const threadOf = (name, load) =>
  new Thread(() =>
    load().catch((cause) => {
      throw new Error(`${name} could not be loaded. Check the connection.`, { cause });
    }),
  );

const rules = threadOf("rules.wasm", loadRules);
const search = threadOf("search.wasm", loadSearch);

// A failure here is reported by the first request that needs the module.
loadRules()
  .then(loadSearch)
  .catch(() => {});

/**
 * @param {string} request
 * @param {AbortSignal} [signal] Given with every search, to cancel it.
 */
export const send = (request, signal) => (signal ? search : rules).send("page", request, signal);
