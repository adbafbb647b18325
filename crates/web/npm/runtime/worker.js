// What a `Thread` runs.

import { Instance } from "./instance.js";
import { nodeModule } from "./node.js";

/** @import { Message } from "./instance.js" */

const port = typeof self === "undefined" ? nodeModule("worker_threads").parentPort : self;
/** @type {Instance | undefined} */
let instance;

/** @param {MessageEvent<{ module: WebAssembly.Module, setup?: Message } & Message>} event */
port.onmessage = ({ data: { module, setup, call, fields } }) => {
  instance ??= new Instance(module, setup);
  port.postMessage(instance.send(call, fields));
};
