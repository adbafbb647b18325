import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { SITE, startServer } from "./harness.js";

/** Answers a request as the site's worker does. */
function load(file) {
  const module = new WebAssembly.Module(readFileSync(join(SITE, file)));
  const host = { milliseconds: () => performance.now() };
  const engine = new WebAssembly.Instance(module, { host }).exports;
  return (request) => {
    const bytes = Buffer.from(JSON.stringify(request));
    const inbox = engine.reserve(bytes.length);
    Buffer.from(engine.memory.buffer).set(bytes, inbox);
    const length = engine.respond();
    const outbox = engine.message();
    return JSON.parse(Buffer.from(engine.memory.buffer, outbox, length)).answer;
  };
}

test("the net plays the same games in WebAssembly as in the server", async (context) => {
  const [rules, search] = [load("rules.wasm"), load("search.wasm")];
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
