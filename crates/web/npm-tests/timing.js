// For `cargo xtask bench npm`: times both packages on each set of standard input.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as peer from "connect-four-ai-wasm";
import { Solver } from "connect4-rs";

/** A solver runs a set again until it has spent this long on it, and its best time counts. */
const STEADY_MS = 10_000;
const MOST_RUNS = 5;

const { warmUp, sets } = JSON.parse(readFileSync(0, "utf8"));
const wasm = "node_modules/connect-four-ai-wasm/connect_four_ai_wasm_bg.wasm";
peer.initSync({ module: readFileSync(wasm) });

async function ours() {
  const solver = await Solver.create({ book: false });
  return { score: (moves) => solver.score(moves), close: () => solver.close() };
}

function theirs() {
  const solver = new peer.Solver();
  // A book that fails to load takes the place of the built-in one.
  assert.equal(solver.loadOpeningBook(""), false);
  const score = (moves) => solver.solve(peer.Position.fromMoves(moves));
  score(warmUp.slice(0, 8));
  assert.ok(solver.explored_positions > 0, "the peer still has its book");
  solver.reset();
  return { score, close: () => solver.free() };
}

async function time(start, positions) {
  const solver = await start();
  solver.score(warmUp);
  const began = performance.now();
  for (const [moves, score] of positions) assert.equal(solver.score(moves), score, moves);
  const spent = performance.now() - began;
  solver.close();
  return spent;
}

console.log("| Set | Positions | connect4-rs | connect-four-ai | Ratio |\n|---|--:|--:|--:|--:|");
for (const [name, positions] of sets) {
  const runs = [[], []];
  for (let round = 0; round < MOST_RUNS; round++) {
    for (const [index, start] of [ours, theirs].entries()) {
      const spent = runs[index].reduce((sum, run) => sum + run, 0);
      if (spent < STEADY_MS) runs[index].push(await time(start, positions));
    }
  }
  const [own, other] = runs.map((each) => Math.min(...each) / positions.length);
  const times = [own, other].map((mean) => `${Number(mean.toPrecision(3))} ms`).join(" | ");
  console.log(`| ${name} | ${positions.length} | ${times} | ${(other / own).toFixed(1)}x |`);
}
