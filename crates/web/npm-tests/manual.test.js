import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

const manual = readFileSync("node_modules/connect4-rs/README.md", "utf8");
const code = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, block]) => block).join("\n");

test("the manual's examples give what they show", async () => {
  const checks = code.replace(/^(.*); +\/\/ → (.*)$/gm, "assert.deepEqual($1, $2);");
  assert.ok(checks.split("assert.").length > 10);
  writeFileSync("manual.js", `import assert from "node:assert/strict";\n${checks}`);
  await import("./manual.js");
});

test("TypeScript takes the examples, and refuses mistakes", () => {
  const mistakes = [
    'const text: string = solver.score("4");',
    'const now: number = background.score("4");',
    'solver.score("4", { signal: AbortSignal.abort() });',
    'solver.review("4")[0].verdict === "awful";',
    "solver.score(4453);",
    "Solver.create({ width: 8 });",
    "new Game();",
  ].map((line) => `// @ts-expect-error\n${line}\n`);
  const types = 'import type { Story } from "connect4-rs"; const told: Story = solver.story("4");';
  writeFileSync("manual.ts", [code, types, ...mistakes].join("\n"));
  for (const module of ["nodenext", "preserve"]) {
    const flags = ["--noEmit", "--strict", "--target", "es2022", "--module", module];
    execFileSync("node_modules/.bin/tsc", ["manual.ts", ...flags], { stdio: "inherit" });
  }
});
