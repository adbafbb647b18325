// Fetches and compiles the WebAssembly modules.

/**
 * Modules are not streamed, because that fails on hosts that do not know the media type.
 * @param {string} file
 */
async function compile(file) {
  const response = await fetch(new URL(`../${file}`, import.meta.url));
  if (!response.ok) throw new Error(response.statusText);
  return WebAssembly.compile(await response.arrayBuffer());
}

export const compileRules = () => compile("rules.wasm");

/** A browser without SIMD cannot compile the usual module, and gets a plain one. */
export const compileSearch = () =>
  compile("search.wasm").catch((error) => {
    if (error instanceof WebAssembly.CompileError) return compile("search-plain.wasm");
    throw error;
  });
