// Fetches and compiles the WebAssembly modules.

/** @param {string} file */
async function download(file) {
  const response = await fetch(new URL(`../${file}`, import.meta.url));
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

/**
 * Modules are not streamed, because that fails on hosts that do not know the media type.
 * @param {string} file
 */
const bytesOf = async (file) => new Uint8Array(await (await download(file)).arrayBuffer());

export const compileRules = async () => WebAssembly.compile(await bytesOf("rules.wasm"));

/** A browser without SIMD gets plain code, with gaps where the usual module has the same data. */
export async function compileSearch() {
  const usual = await bytesOf("search.wasm");
  try {
    return await WebAssembly.compile(usual);
  } catch (error) {
    if (!(error instanceof WebAssembly.CompileError)) throw error;
  }
  const plain = await bytesOf("search-plain.bin");
  /** @type {[number, number, number][]} */
  const copies = await (await download("search-plain.json")).json();
  for (const [from, to, length] of copies) plain.set(usual.subarray(from, from + length), to);
  return WebAssembly.compile(plain);
}
