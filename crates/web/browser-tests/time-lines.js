// For `cargo xtask bench gains`: the best line from each position of standard input, and its time.

import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { load } from "./module.js";

const search = await load(dirname(process.argv[2]), basename(process.argv[2]));
const rules = { columns: 7, rows: 6, connect: 4, seats: 2 };

function timeLine(text) {
  const position = { rules, moves: [...text].map(Number) };
  const start = performance.now();
  const line = search({ op: "line", position, milliseconds: 600_000 });
  return [line.map(({ column }) => column), (performance.now() - start) / 1000];
}

// The first search waits for the optimising compiler, and for the table's memory.
timeLine("261466566");
console.log(JSON.stringify(readFileSync(0, "utf8").trim().split("\n").map(timeLine)));
