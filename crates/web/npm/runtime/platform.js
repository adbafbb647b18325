// What Node and browsers do differently.

import { nodeModule } from "./node.js";

/** Node's own `fetch` reads no files. @param {URL} url */
const isNodeFile = (url) => url.protocol === "file:" && Reflect.has(globalThis, "process");

/** @type {(url: URL) => Promise<BufferSource>} */
export async function read(url) {
  if (isNodeFile(url)) return nodeModule("fs/promises").readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

/**
 * @typedef {object} AnyWorker
 * @property {(message: unknown) => void} postMessage
 * @property {() => void} terminate
 * @property {() => void} [ref] Only Node has these two, which say if it keeps the program running.
 * @property {() => void} [unref]
 */

/** @type {(onReply: (reply: string) => void, onFailure: (cause: unknown) => void) => AnyWorker} */
export function startWorker(onReply, onFailure) {
  if (typeof Worker === "undefined") {
    const threads = nodeModule("worker_threads");
    // A worker refuses some of the flags that it would inherit, such as --input-type.
    const worker = new threads.Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
    return worker.on("message", onReply).on("error", onFailure);
  }
  // Bundlers find a worker only if it is started in exactly these words.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => onReply(data);
  worker.onerror = ({ message }) => onFailure(message ?? "its worker did not load");
  return worker;
}
