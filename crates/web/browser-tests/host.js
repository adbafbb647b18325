// A static host whose files and habits a test can change, and versions of the site to put on it.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { SITE, TYPES } from "./harness.js";

const digest = (content) => createHash("sha256").update(content).digest("hex");

/** The built site's files by their paths. */
export const BUILT = new Map(
  readdirSync(SITE, { recursive: true })
    .filter((file) => statSync(join(SITE, file)).isFile())
    .map((file) => [file, readFileSync(join(SITE, file))]),
);

export const fileNamed = (name) =>
  [...BUILT.keys()].find((file) => `/${file}`.endsWith(`/${name}`));

/** The site as a build would write it, with a letter in its page, a module, a style and the searches. */
export function versionOf(letter) {
  const files = new Map(BUILT);
  const [, built] = /"connect4-version" content="(\w+)"/.exec(files.get("index.html"));
  const stamped = (file) => String(files.get(file)).replaceAll(built, digest(letter).slice(0, 16));
  const customSection = Buffer.from([0, 2, 1, letter.charCodeAt(0)]);
  let worker = stamped("service-worker.js");
  for (const [file, addition] of [
    ["js/words.js", Buffer.from(`globalThis.letter = "${letter}";`)],
    ["css/base.css", Buffer.from(`:root { --letter: ${letter} }`)],
    [fileNamed("search.wasm"), customSection],
  ]) {
    files.set(file, Buffer.concat([BUILT.get(file), addition]));
    worker = worker.replace(digest(BUILT.get(file)), digest(files.get(file)));
  }
  const page = stamped("index.html").replace("<html", `<html data-letter="${letter}"`);
  return files.set("service-worker.js", worker).set("index.html", page);
}

/** The letters of the four parts that `versionOf` marks. It runs in the browser. */
export async function lettersInPage(searchFile) {
  const root = document.documentElement;
  const search = await fetch(searchFile).then(
    async (response) => String.fromCharCode(new Uint8Array(await response.arrayBuffer()).at(-1)),
    () => "-",
  );
  const style = getComputedStyle(root).getPropertyValue("--letter");
  return root.dataset.letter + globalThis.letter + style + search;
}

/**
 * Serves `files` under /game/. A test may set `folders`, `headers`, and `intercept`, which says
 * whether it has answered a request by itself.
 */
export async function startHost(files) {
  const host = { folders: { "/game/": files }, headers: {}, intercept: () => false, asked: [] };
  const server = createServer(({ url }, response) => {
    host.asked.push(url);
    if (host.intercept(url, response)) return;
    const path = url.replace(/\?.*/, "").replace(/\/$/, "/index.html");
    const [body] = Object.entries(host.folders).flatMap(
      ([folder, files]) => (path.startsWith(folder) && files.get(path.slice(folder.length))) || [],
    );
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "Content-Type": type, ...host.headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(host, {
    url: `http://127.0.0.1:${server.address().port}/game/`,
    deploy: (files) => Object.assign(host.folders, { "/game/": files }),
    stop: () => server.close().closeAllConnections(),
  });
}
