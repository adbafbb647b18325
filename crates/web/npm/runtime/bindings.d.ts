// What is used of the file that `cargo xtask` makes with wasm-bindgen.

/** Each call gives bindings of their own, for one instance of a module. */
export function bind(): {
  initSync(options: { module: WebAssembly.Module }): void;
  respond(call: string, fields: string): string;
};
