import assert from "node:assert/strict";
import { test } from "node:test";
import { launch, SITE, startServer, startSite } from "./harness.js";
import { load } from "./module.js";
import { Visitor } from "./visitor.js";

test("the net plays the same games in WebAssembly as in the server", async (context) => {
  const rules = await load(SITE, "rules.wasm");
  const search = await load(SITE, "search.wasm");
  const server = await startServer();
  context.after(server.stop);
  const served = async (request) => {
    const headers = { "Content-Type": "application/json" };
    const body = JSON.stringify(request);
    const reply = await fetch(new URL("api", server.url), { method: "POST", headers, body });
    return (await reply.json()).answer;
  };
  for (const [columns, rows] of [
    [8, 7],
    [10, 10],
  ]) {
    const players = [{ id: "net:nodes=300,solver=off" }, { id: "net:nodes=400,solver=off" }];
    const setup = { rules: { columns, rows, connect: 4, seats: 2 }, players, starter: 0 };
    let { session } = rules({ op: "start", from: { setup }, now: columns }).table;
    for (let ply = 0; ply < 24; ply++) {
      const request = { op: "think", session, seed: 1, now: columns };
      const { action } = search(request);
      assert.deepEqual(action, (await served(request)).action, `move ${ply + 1}`);
      ({ session } = rules({ op: "act", session, action, program: ply % 2, now: columns }));
    }
  }
});

test("the site runs where SIMD is missing", { skip: process.arch !== "x64" }, async (context) => {
  // Without these instructions, V8 refuses every module that has SIMD.
  const browser = await launch("--js-flags=--no-enable-sse4-1 --no-enable-ssse3");
  const site = await startSite();
  context.after(() => Promise.all([browser.close(), site.stop()]));
  const visitor = await Visitor.arrive(browser, site.url);
  const fallback = visitor.page.waitForRequest("**/search-plain.wasm");
  await visitor.open("?players=human,human&pos=55466554422442623&mode=analysis");
  await fallback;
  await visitor.sees(/draw/i);
  await visitor.open("?players=human,human&pos=4");
  await visitor.press("Hint");
  await visitor.sees("Red wins in 20");
  await visitor.leave();
});
