import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Game, Player, Solver } from "connect4-rs";
import { winningColumns } from "./oracle.js";
import { indices, randomGames } from "./random-games.js";

const solver = await Solver.create();
const { CONNECT4_TEST_DATA: data } = process.env;

test("the columns that win within two moves are the oracle's", () => {
  let wins = 0;
  for (const game of randomGames(150).filter((game) => game.length > 16)) {
    const moves = game.slice(0, -3);
    const least = Math.floor((43 - moves.length) / 2) - 1;
    const scores = solver.scores(moves);
    const quick = [...scores.keys()].filter((column) => scores[column] >= Math.max(least, 1));
    assert.deepEqual(quick, indices(winningColumns(moves, 2)), moves);
    wins += quick.length;
  }
  assert.ok(wins > 50);
});

test("the scores are Pascal Pons's, with the book and without", { skip: !data }, async () => {
  for (const own of [solver, await Solver.create({ book: false, memory: "16MB" })]) {
    for (const set of ["L3_R1", "L2_R1", "L2_R2", "L1_R1"]) {
      for (const line of readFileSync(`${data}/pons/Test_${set}`, "utf8").trim().split("\n")) {
        const [moves, score] = line.split(" ");
        assert.equal(own.score(moves), Number(score), moves);
      }
    }
  }
});

test("the book answers the empty board, which is beyond a moment's search", async () => {
  assert.deepEqual(solver.scores("start", { timeoutMs: 100 }), [-2, -1, 0, 1, 0, -1, -2]);
  const bare = await Solver.create({ book: false });
  const isOpen = ({ code, bounds }) => code === "timeout" && bounds[0] <= 1 && bounds[1] >= 1;
  assert.throws(() => bare.score("start", { timeoutMs: 1 }), isOpen);
});

test("small boards have the outcomes of John Tromp's table", async () => {
  for (const [columns, rows, outcome] of [
    [4, 4, 0],
    [6, 4, -1],
    [5, 5, 0],
  ]) {
    const small = await Solver.create({ columns, rows, book: false });
    assert.equal(small.score([], { weak: true }), outcome);
  }
});

test("a large board gets estimates, and its review ends", async () => {
  const large = await Solver.create({ columns: 9, rows: 9 });
  const { proved, score, estimates } = large.analyze("55", { thinkMs: 100 });
  assert.deepEqual([proved, score], [false, null]);
  assert.equal(estimates.filter((estimate) => Math.abs(estimate) < 1).length, 9);
  const review = large.review("5151525");
  assert.deepEqual([review[0].proved, review[6].proved, review[6].verdict], [false, true, "best"]);
});

test("every player takes a win, and a seed repeats a game", async () => {
  for (const spec of [
    "greedy",
    "minimax:2",
    "mcts:sims=200",
    "net:nodes=50",
    "level:8",
    "perfect",
  ]) {
    assert.equal((await Player.create(spec)).choose("121212"), 0, spec);
  }
  const player = await Player.create("Dice=random", { seed: 5 });
  const play = async () => {
    const game = await Game.create();
    while (!game.isOver) game.play(player.choose(game));
    return game.position;
  };
  const [first, second] = [await play(), await play()];
  player.newGame(5);
  assert.deepEqual([player.name, await play()], ["Dice", first]);
  assert.notEqual(second, first);
});

test("solvers that are dropped give their memory back", async () => {
  for (let count = 0; count < 100; count++) {
    assert.equal((await Solver.create()).score("445533"), 18);
  }
  assert.ok(process.memoryUsage.rss() < 2 ** 31, "100 tables of 64 MB are still there");
});
