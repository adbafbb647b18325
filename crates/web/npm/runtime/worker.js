// What a `Thread` runs.

import { Instance } from "./instance.js";
import { nodeModule } from "./node.js";

const port = typeof self === "undefined" ? nodeModule("worker_threads").parentPort : self;
/** @type {Instance | undefined} */
let instance;

/** @param {MessageEvent<{ module: WebAssembly.Module, call: string, fields: string }>} event */
port.onmessage = ({ data: { module, call, fields } }) => {
  instance ??= new Instance(module);
  port.postMessage(instance.send(call, fields));
};
