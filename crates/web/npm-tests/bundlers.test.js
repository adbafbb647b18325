import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { chromium } from "playwright-core";
import * as vite from "vite";
import webpack from "webpack";

const EXPECTED = "18 0 TimeoutError 0";
const LOCAL = { host: "127.0.0.1", port: 0 };
const APP = { root: "app", base: "/under/a/path/", logLevel: "warn", preview: LOCAL };

/** What the page at `server` shows. */
async function shown(server, prepare = () => {}) {
  const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium-headless-shell";
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    await prepare(page);
    await page.goto(server.resolvedUrls.local[0]);
    return await page.textContent("output", { timeout: 60_000 });
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

test("it runs under Vite's development server", async () => {
  const server = await vite.createServer({ ...APP, server: LOCAL });
  assert.equal(await shown(await server.listen()), EXPECTED);
});

test("it runs in a build by Vite, and names a file that the host lacks", async () => {
  await vite.build(APP);
  assert.equal(await shown(await vite.preview(APP)), EXPECTED);
  const lose = (page) => page.route("**/rules*.wasm", (route) => route.fulfill({ status: 404 }));
  assert.match(await shown(await vite.preview(APP), lose), /^load: http.*rules.*wasm.*404/);
});

test("it runs in a build by webpack", async () => {
  const outDir = resolve("packed");
  const settings = { mode: "production", entry: "./app/main.js", performance: false };
  const stats = await promisify(webpack)({ ...settings, output: { path: outDir } });
  assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString());
  writeFileSync(`${outDir}/index.html`, '<script defer src="main.js"></script>');
  assert.equal(await shown(await vite.preview({ ...APP, build: { outDir } })), EXPECTED);
});
