// What the worker uses of the file that wasm-bindgen writes beside it.

/** Does nothing once a module is running. */
export function initSync(options: { module: WebAssembly.Module }): void;
export function respond(request: string): string;
