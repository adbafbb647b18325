import assert from "node:assert/strict";
import { test } from "node:test";
import { Connect4Error, Game, Player, Solver } from "connect4-rs";

const [solver, player] = [await Solver.create(), await Player.create("random")];
const [full, wide] = [await Game.create("111111"), await Game.create([], { columns: 8 })];

for (const [act, code, cause] of [
  [() => solver.score("448"), "position", /8/],
  [() => solver.score("3302"), "position", /zeroBased/],
  [() => solver.score([3, 7]), "position", /moves\[1\].*0 to 6/],
  [() => solver.score([3, "3"]), "argument", /moves\[1\] must be an integer, not "3"/],
  [() => solver.score(full.grid.flat()), "position", /flat board/],
  [() => solver.score(4453), "argument", /not 4453/],
  [() => solver.score({ moves: [3, 3] }), "argument", /a list of columns/],
  [() => solver.score(), "argument", /not undefined/],
  [() => solver.score(Game.create()), "argument", /Promise/],
  [() => solver.score(wide), "rules", /8x6/],
  [() => solver.score("4", { timeout: 1 }), "argument", /no option timeout, only .*timeoutMs/],
  [() => solver.score("4", { timeoutMs: Number.NaN }), "argument", /timeoutMs .*NaN/],
  [() => solver.score("4", { signal: AbortSignal.timeout(9) }), "argument", /createInWorker/],
  [() => solver.review(full.grid), "position", /order of its moves/],
  [async () => solver.story(await Game.create(full.grid)), "position", /order of its moves/],
  [() => solver.review("44", { opening: 3 }), "argument", /from 0 to 2/],
  [() => Solver.create({ width: 8 }), "argument", /no option width, only columns/],
  [() => Solver.create({ columns: "8" }), "argument", /columns .*"8"/],
  [() => Solver.create({ columns: 0 }), "rules", /0/],
  [() => Solver.create({ columns: 20, rows: 20 }), "rules", /128/],
  [() => Solver.create({ memory: 64 }), "argument", /in bytes .* not 64/],
  [() => Solver.create({ memory: "3GB" }), "memory", /3072 MB/],
  [() => Solver.createInWorker({ memory: "8GB" }), "memory", /8192 MB/],
  [() => Solver.create({ memory: "lots" }), "argument", /"256MB"/],
  [() => new Solver(), "argument", /Solver.create/],
  [() => new Game("44"), "argument", /Game.create/],
  [() => Game.create({ columns: 9 }), "argument", /rules come second/],
  [() => full.play(0), "move", /column 0 is full/],
  [() => full.play(-1), "move", /no column -1/],
  [() => full.play(1.5), "argument", /integer, not 1.5/],
  [() => wide.undo(), "move", /no move/],
  [() => player.choose("1212121"), "move", /ended/],
  [() => Player.create("level:9"), "player", /9/],
  [() => Player.create("exec:ls"), "player", /outside program/],
  [() => Player.create(3), "argument", /level:3/],
]) {
  test(String(act), async () => {
    const error = await (async () => act())().then(assert.fail, (error) => error);
    assert.ok(error instanceof Connect4Error, error);
    assert.match(error.message, cause);
    assert.equal(error.code, code);
    assert.deepEqual([solver.score("445533"), full.position], [18, "111111"]);
  });
}
