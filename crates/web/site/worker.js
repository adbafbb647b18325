// Runs the engine off the page's thread. The other side of this boundary is src/wasm.rs.

import { initSync, respond } from "./bindings.js";

/** @param {MessageEvent<{ module: WebAssembly.Module, request: string }>} event */
self.onmessage = ({ data: { module, request } }) => {
  initSync({ module });
  self.postMessage(respond(request));
};
