// Starts Chromium and the back ends. CONNECT4, CONNECT4_SITE and CHROMIUM say where they are.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";

const TARGET = join(import.meta.dirname, "../../../target");
export const BINARY = process.env.CONNECT4 ?? join(TARGET, "release/connect4");
export const SITE = process.env.CONNECT4_SITE ?? join(TARGET, "site");

export const TYPES = {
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

// The headless shell opens a page with far less work than the whole browser does.
const CHROMIUM = process.env.CHROMIUM ?? "/usr/bin/chromium-headless-shell";

export const launch = (...args) => chromium.launch({ executablePath: CHROMIUM, args });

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

/** `connect4 serve`, which keeps its rooms and its port when it is killed and started again. */
export async function startRooms(...args) {
  const data = scratchFile("rooms");
  const server = { port: "0", data };
  server.start = async (folder = data, ...more) => {
    const flags = ["--listen", `127.0.0.1:${server.port}`, "--data", folder, ...args, ...more];
    const child = spawn(BINARY, ["serve", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
    const ended = once(child, "exit");
    server.stop = () => child.kill("SIGKILL") && ended;
    server.signal = (name) => child.kill(name);
    const [line] = await once(createInterface(child.stdout), "line");
    server.url = /http:\S+/.exec(line)[0];
    server.port = new URL(server.url).port;
  };
  server.restart = async (...args) => {
    await server.stop();
    await server.start(...args);
  };
  await server.start();
  return server;
}

/** nginx with the manual's two blocks, in front of `server`. */
export async function startProxy(server) {
  const manual = await readFile(join(import.meta.dirname, "../../../docs/rooms.md"), "utf8");
  const blocks = [...manual.matchAll(/```nginx\n([^`]+)```/g)];
  const [location, limits] = blocks.map(([, text]) => text.replace("4445", server.port));
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const file = scratchFile("nginx.conf");
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${file}.${name};`,
  );
  const http = `access_log off; ${folders.join(" ")} server { listen 127.0.0.1:${port}; ${location} }`;
  await writeFile(
    file,
    `daemon off; master_process off; pid ${file}.pid; ${limits} http { ${http} }`,
  );
  const child = spawn(process.env.NGINX ?? "/usr/sbin/nginx", ["-c", file, "-e", `${file}.log`], {
    stdio: "inherit",
  });
  const ended = once(child, "exit");
  const isUp = () =>
    fetch(`http://127.0.0.1:${port}/`).then(
      () => true,
      () => child.exitCode !== null,
    );
  while (!(await isUp())) await setTimeout(50);
  return { url: `http://127.0.0.1:${port}/connect4/`, stop: () => child.kill() && ended };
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
