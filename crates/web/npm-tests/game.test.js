import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "connect4-rs";
import { isWon, openColumns } from "./oracle.js";
import { indices, randomGames } from "./random-games.js";

test("games go as the oracle says, and their grids are read back", async () => {
  for (const moves of randomGames(60)) {
    const game = await Game.create();
    for (const column of indices(moves)) {
      assert.deepEqual(game.legalColumns, indices(openColumns(moves.slice(0, game.ply))));
      game.play(column);
    }
    assert.deepEqual([game.position, game.isOver, game.legalColumns], [moves, true, []]);
    assert.equal(game.winner, isWon(moves) ? 2 - (moves.length % 2) : null);
    assert.equal(game.winningCells.length >= 4, isWon(moves));
    for (const [row, column] of game.winningCells)
      assert.equal(game.grid[row][column], game.winner);
    assert.deepEqual((await Game.create(game.grid)).grid, game.grid);
    assert.equal(game.undo(), moves.at(-1) - 1);
    assert.equal(game.isOver, false);
  }
});

test("a position is read in the forms that JavaScript programs keep it in", async () => {
  const game = await Game.create("44534");
  const { grid } = game;
  for (const position of [
    game,
    [3, 3, 4, 2, 3],
    Uint8Array.of(3, 3, 4, 2, 3),
    grid.map((row) => Int8Array.from(row)),
    grid.map((row) => row.map((cell) => [null, "R", "Y"][cell])),
    { board: grid.flat(), mark: 2 },
    { board: Uint8Array.from(grid.flat()) },
    grid[0].map((_, column) => grid.map((row) => row[column]).reverse()),
    String(game),
    JSON.parse(JSON.stringify(game)),
  ]) {
    assert.deepEqual((await Game.create(position)).grid, grid);
  }
  assert.equal((await Game.create("33423", { zeroBased: true })).position, "44534");
});

test("a copy has its own moves and the same rules, and a caller cannot spoil a game", async () => {
  const rules = { columns: 10, rows: 7, connect: 5, seats: 3 };
  const game = await Game.create([9, 0], rules);
  for (const copy of [game.copy(), await Game.create(game)]) {
    copy.play(1);
    assert.deepEqual([copy.rules, copy.position, copy.grid[6][1]], [rules, "10,1,2", 3]);
  }
  game.moves.pop();
  game.grid[6].fill(0);
  assert.deepEqual([game.moves, game.grid[6][9], game.toMove], [[9, 0], 1, 3]);
  assert.match(game.toSvg(), /^<svg/);
});
