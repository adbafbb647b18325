import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Loads a WebAssembly module of the site, and answers requests as the site's worker does. */
export async function load(path) {
  // The bindings hold one module, so each gets a copy of its own.
  const source = `${readFileSync(join(dirname(path), "js/bindings.js"))}\n// ${path}`;
  const { initSync, respond } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  initSync({ module: readFileSync(path) });
  return (request) => JSON.parse(respond(JSON.stringify(request))).answer;
}
