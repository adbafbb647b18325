import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { getEventListeners } from "node:events";
import { test } from "node:test";
import { Player, Solver } from "connect4-rs";

/** Its empty board is out of any search's reach. */
const LARGE = { columns: 10, rows: 10 };

test("an endless search is cancelled, and the calls behind it are answered", async () => {
  const solver = await Solver.createInWorker(LARGE);
  const waiting = new AbortController();
  const endless = solver.score("start", { signal: AbortSignal.timeout(100) });
  const dropped = solver.score("start", { signal: waiting.signal });
  const easy = solver.bestColumns([0, 1, 0, 1, 0, 1]);
  waiting.abort();
  await assert.rejects(dropped, { name: "AbortError" });
  await assert.rejects(endless, { name: "TimeoutError" });
  assert.deepEqual(await easy, [0]);
  await assert.rejects(solver.score("start", { signal: waiting.signal }), { name: "AbortError" });
});

test("answers keep to their calls, and leave no listener on a signal", async () => {
  const [here, there] = [await Solver.create(), await Solver.createInWorker()];
  const { signal } = new AbortController();
  const positions = ["4", "445533", "55466554422442623", "start"];
  assert.deepEqual(
    await Promise.all(positions.map((position) => there.scores(position, { signal }))),
    positions.map((position) => here.scores(position)),
  );
  assert.deepEqual(getEventListeners(signal, "abort"), []);
  await assert.rejects(there.score(44), { code: "argument" });
});

test("closing fails what is waiting, and what comes later", async () => {
  const player = await Player.createInWorker("perfect", LARGE);
  const endless = player.choose("start");
  player.close();
  await assert.rejects(endless, { code: "closed" });
  await assert.rejects(player.choose("start"), { code: "closed" });
});

test("an idle worker lets the program end, however that was started", () => {
  const work = "Solver.createInWorker().then((it) => it.score('445533')).then(console.log)";
  for (const flags of [
    ["--input-type=module", "-e", `import { Solver } from "connect4-rs"; ${work}`],
    ["-e", `import("connect4-rs").then(({ Solver }) => ${work})`],
  ]) {
    assert.equal(execFileSync(process.execPath, flags, { timeout: 60_000 }).toString(), "18\n");
  }
});
