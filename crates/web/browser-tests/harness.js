// Starts Chromium and the two back ends. CONNECT4, CONNECT4_SITE and CHROMIUM say where they are.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const TARGET = join(import.meta.dirname, "../../../target");
export const BINARY = process.env.CONNECT4 ?? join(TARGET, "release/connect4");
export const SITE = process.env.CONNECT4_SITE ?? join(TARGET, "site");

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** A path in a new folder, which goes when the tests end. */
export function scratchFile(name) {
  const folder = mkdtempSync(join(tmpdir(), "connect4-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return join(folder, name);
}

export const launch = (...args) =>
  chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args });

export const startServer = (...args) => serve("0", ["--seed", "1", ...args]);

async function serve(port, args) {
  const child = spawn(BINARY, ["web", "--port", port, "--no-open", ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(child, "exit");
  for await (const line of createInterface(child.stdout)) {
    const server = { url: /http:\S+/.exec(line)[0], stop: () => child.kill() && ended };
    server.restart = async (...args) => {
      await server.stop();
      server.stop = (await serve(new URL(server.url).port, args)).stop;
    };
    return server;
  }
  throw new Error("the server printed no address");
}

/** A plain host, which keeps the site in a subfolder and does not know WebAssembly's media type. */
export async function startSite() {
  const server = createServer(async ({ url }, response) => {
    const path = new URL(url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
    try {
      const body = await readFile(join(SITE, /^\/game\/(.+)/.exec(path)[1]));
      response
        .writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" })
        .end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/game/`, stop: () => server.close() };
}
