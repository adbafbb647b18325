import assert from "node:assert/strict";
import { PHONE } from "./harness.js";
import { isWon, openColumns, winningColumns } from "./oracle.js";
import { againstBoth, againstServer, FRIENDS } from "./visitor.js";

/** Its columns score -4, 0, -4, -4, 0, -7 and -12 for Yellow. */
const MIDDLE_GAME = "55466554422442623";

againstBoth((visit) => {
  visit("analysis says what each column leads to, and for whom", async (visitor, page) => {
    await visitor.open(`?pos=${MIDDLE_GAME}`);
    await visitor.press("Analysis");
    await visitor.sees("Yellow’s best move is column 2 or 5");
    const labels = await page.locator(".label").allTextContents();
    assert.deepEqual(
      labels.map((text) => text.replace("\n", " ")),
      ["loss in 9", "draw", "loss in 9", "loss in 9", "draw", "loss in 6", "loss in 1"],
    );
    assert.match(await visitor.column(7).getAttribute("aria-label"), /loss in 1 for Yellow/);
    await visitor.play("7");
    await visitor.sees("Red wins in 1");
    await visitor.press("Best move");
    await visitor.status("Red wins");
    await visitor.press("Play");
    await visitor.reaches(MIDDLE_GAME);
  });

  visit("analysis stays responsive where the solver cannot finish", async (visitor) => {
    await visitor.open("?mode=analysis&columns=20&rows=20");
    await visitor.sees("No exact answer");
    await visitor.sees(/guess is column \d/);
    await visitor.open("?mode=analysis&columns=10&rows=10");
    await visitor.sees("Solving…");
    await visitor.play("55");
    await visitor.reaches("5,5");
    await visitor.open("?mode=analysis&columns=7&rows=17&connect=5");
    await visitor.sees("Too deep to finish");
  });

  visit(
    "a review finds the mistake, shows the better line and lets it be tried",
    async (visitor, page) => {
      const game = `${MIDDLE_GAME}7${winningColumns(`${MIDDLE_GAME}7`, 1)[0]}`;
      await visitor.open(`?players=human,human&pos=${game}`);
      await visitor.press("Review game");
      await visitor.press("Move 18: Yellow played 7, mistake");
      await visitor.sees(
        "Yellow played column 7: Red wins in 1. Better was column 2 or 5: a draw.",
      );
      assert.match(
        await page.locator("#graph").getAttribute("aria-label"),
        /From move 18, Red winning/,
      );
      await visitor.press("Show line");
      await page.locator('.step[data-text="9"]').waitFor();
      await visitor.press("Try again from here");
      await visitor.reaches(MIDDLE_GAME);
      await visitor.play("2");
      await visitor.reaches(`${MIDDLE_GAME}2`);
    },
  );

  visit("analysis gives a large board's columns as estimated chances", async (visitor, page) => {
    await visitor.open("?pos=55&columns=9&rows=9&mode=analysis");
    await visitor.sees(/An estimated \d+% chance for Red/);
    await visitor.sees(/Red’s best move looks like column [3-7]/);
    const labels = await page.locator(".label").allTextContents();
    assert.equal(labels.filter((text) => /^~\d\d?\s?%$/.test(text)).length, 9);
    assert.match(await visitor.column(1).getAttribute("aria-label"), /estimated \d+% chance/);
  });

  visit("a review of a large board marks its estimates", async (visitor, page) => {
    await visitor.open("?pos=5566473&columns=9&rows=9&mode=review");
    await page.getByRole("button", { name: /^Move 1: Red played 5, \w+ \(estimated\)/ }).click();
    await visitor.sees("(estimated)");
    await visitor.sees(/Red played column 5: an estimated \d+% chance for Red/);
    await visitor.sees("The game turned at move 4");
  });

  visit("a whole review judges every move", async (visitor, page) => {
    await visitor.open("?mode=review&columns=5&rows=4&pos=1212121");
    await page.getByRole("button", { name: /^Move 1: Red played 1, / }).waitFor();
    const counts = await page.locator("#tally tbody td").allTextContents();
    assert.equal(
      counts.reduce((sum, count) => sum + Number(count), 0),
      7,
    );
    await page.keyboard.press("Home");
    await visitor.discs(0);
    await page.keyboard.press("ArrowRight");
    await visitor.discs(1);
  });

  visit(
    "a puzzle refuses a wrong move, and is solved by the right ones",
    async (visitor, page) => {
      await visitor.open("?mode=puzzles");
      await visitor.status("to win in 3");
      let moves = visitor.position();
      const right = winningColumns(moves, 3);
      assert.equal(right.length, 1, moves);
      await visitor.play(
        openColumns(moves).find((column) => column !== right[0]),
        "tap",
      );
      await visitor.sees("Try again.");
      await visitor.open(`?pos=${moves}&mode=puzzles&theme=standard`);
      for (let left = 3; left > 0; left--) {
        await visitor.status(`to win in ${left}`);
        moves = await page.evaluate(() => history.state.state.puzzle.moves.join(""));
        const [column] = winningColumns(moves, left);
        await visitor.play(column, "tap");
        moves += column;
      }
      assert.ok(isWon(moves));
      await visitor.sees("Now try one without help.");
      assert.equal(await page.locator("#streak").textContent(), "0", "its link is no second try");
      await page.getByLabel("Win in 2").check();
      await visitor.status("to win in 2");
      await visitor.press("Hint");
      await visitor.sees(`Try column ${winningColumns(visitor.position(), 2)}.`);
    },
    PHONE,
  );
});

const PUZZLE = "?pos=475445532446224367&mode=puzzles";

againstServer((visit) => {
  visit("a puzzle is solved by following its solution", async (visitor, page) => {
    await visitor.open(PUZZLE);
    await visitor.status("to win in");
    await visitor.press("Solution");
    await visitor.sees("The solution");
    const line = (await page.locator("#caption").textContent()).match(/\d/g);
    for (let ply = 0; ply < line.length; ply += 2) {
      await visitor.status(`to win in ${(line.length - ply + 1) / 2}`);
      await visitor.play(line[ply]);
    }
    await visitor.status("Solved");
    await visitor.sees("without help");
  });

  visit("exploring a puzzle ends the streak", async (visitor, page) => {
    await visitor.open(PUZZLE);
    await visitor.status("to win in");
    await page.evaluate(() => {
      localStorage["connect4.puzzles"] = JSON.stringify({ version: 1, value: { streak: 4 } });
    });
    await visitor.press("Explore");
    await visitor.press("Open it anyway");
    await visitor.sees("With perfect play");
    await visitor.press("Puzzles");
    await visitor.status("to win in");
    assert.equal(await page.locator("#streak").textContent(), "0");
  });

  visit("trying again right after a loss replays one's own move", async (visitor) => {
    await visitor.open("?players=human,level:1&pos=71212131");
    await visitor.press("Review game");
    await visitor.press("Try again from here");
    await visitor.reaches("712121");
    await visitor.status("Red to move");
    await visitor.sees("Your turn");
  });

  visit(
    "the best move is a proved win, while other columns are unsolved",
    async (visitor, page) => {
      await visitor.open("?pos=5152&columns=9&rows=7&mode=analysis");
      await visitor.press("Best move");
      await page.waitForURL(/pos=5152\d&/);
      assert.match(visitor.position(), /^5152[45]$/);
    },
  );

  visit("a review tells unsolved moves from best ones", async (visitor, page) => {
    await visitor.open("?pos=5,6,1,6,1,6,1,2,1&columns=11&rows=10&mode=review");
    await page.getByRole("button", { name: "Move 9: Red played 1, best" }).waitFor();
    const first = page.getByRole("button", { name: /^Move 1: Red played 5/ });
    assert.doesNotMatch(await first.getAttribute("aria-label"), /best/);
    assert.doesNotMatch(await first.innerText(), /✓/);
  });

  visit(
    "an analysis keeps its variations across modes, reloads and tabs",
    async (visitor, page) => {
      await visitor.open("?mode=analysis");
      await visitor.play("445");
      await visitor.press("Undo");
      await visitor.play("3");
      await visitor.reaches("443");
      await visitor.press("Play");
      await visitor.press("Analysis");
      await visitor.reaches("443");
      await page.reload();
      await visitor.press("Variation from move 3: 5");
      await visitor.reaches("445");
      const other = await visitor.inNewTab("?mode=analysis&pos=44");
      await other.play("1");
      await other.button("Variation from move 3: 3").waitFor();
      await visitor.press("Variation from move 3: 1");
      await visitor.press("Delete line");
      await visitor.press("Put it back");
      await visitor.reaches("441");
    },
  );

  visit("the editor takes a board that a game can reach, and explains another", async (visitor) => {
    await visitor.open(`${FRIENDS}&pos=4`);
    await visitor.press("Analysis");
    await visitor.press("Edit board");
    await visitor.play("11");
    await visitor.sees("take turns");
    assert.ok(await visitor.button("Analyse").isDisabled());
    await visitor.press("Red");
    await visitor.play("4");
    await visitor.press("Analyse");
    await visitor.reaches("4141");
    await visitor.press("Play");
    await visitor.reaches("4");
  });
});
