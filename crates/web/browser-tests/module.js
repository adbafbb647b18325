import { readFileSync } from "node:fs";
import { join } from "node:path";

/** Loads a WebAssembly module of a site, and answers requests as the site's worker does. */
export async function load(site, name) {
  const read = (file) => readFileSync(join(site, "js/runtime", file));
  // Only a package's own folder tells Node that its files are modules.
  const { bind } = await import(`data:text/javascript,${encodeURIComponent(read("bindings.js"))}`);
  const { initSync, respond } = bind();
  initSync({ module: read(name) });
  return (request) => JSON.parse(respond("page", JSON.stringify(request))).answer;
}
