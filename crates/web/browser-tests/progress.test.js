import assert from "node:assert/strict";
import { openColumns, winningColumns } from "./oracle.js";
import sample from "./progress-v1.json" with { type: "json" };
import { againstServer } from "./visitor.js";

const streakOf = async (visitor) => (await visitor.stored("puzzles")).streak;

async function openPuzzle(visitor) {
  await visitor.open();
  await visitor.store("puzzles", { winIn: 2, streak: 4, bestStreak: 4, solved: 9 });
  await visitor.press("Puzzles");
  await visitor.status("to win in 2");
}

async function openTopic(visitor) {
  await openPuzzle(visitor);
  await visitor.page.getByLabel("Puzzles by topic").selectOption("Win at once");
  await visitor.press("Practise");
  await visitor.sees("Your streak is 4.");
  await visitor.page.waitForURL(/topic=/);
}

async function winAtOnce(visitor) {
  await visitor.play(winningColumns(visitor.position(), 1)[0]);
  await visitor.status("Solved!");
}

/** Plays the block that a step of lesson 2 asks for. */
async function block(visitor, step) {
  await visitor.sees(`step ${step} of 3`);
  await visitor.status("to move");
  const moves = await visitor.page.evaluate(() =>
    history.state.state.practice.exercise.moves.join(""),
  );
  await visitor.play(openColumns(moves).find((it) => winningColumns(moves + it, 1).length === 0));
  await visitor.status("Solved!");
}

againstServer((visit) => {
  visit("a puzzle by topic adds to the streak once, and a slip ends it", async (visitor, page) => {
    await openTopic(visitor);
    const link = new URL(page.url()).search;
    await winAtOnce(visitor);
    await visitor.sees("That makes a streak of 5.");
    const other = await visitor.inNewTab(link);
    await other.sees("it has been played before");
    await winAtOnce(other);
    const { streak, bestStreak } = await visitor.stored("puzzles");
    assert.deepEqual([streak, bestStreak], [5, 5]);
    await visitor.press("Next puzzle");
    await visitor.sees("Your streak is 5.");
    await page.waitForURL((url) => url.search !== link && url.search.includes("pos="));
    const moves = visitor.position();
    await visitor.play(openColumns(moves).find((it) => !winningColumns(moves, 1).includes(it)));
    await visitor.sees("That ends your streak of 5.");
    assert.equal(await streakOf(visitor), 0);
  });

  visit("a puzzle by topic waits while one plays, learns or reloads", async (visitor, page) => {
    await openTopic(visitor);
    const moves = visitor.position();
    await visitor.press("Play");
    await visitor.reaches("");
    await page.reload();
    await visitor.press("Puzzles");
    await visitor.reaches(moves);
    await visitor.press("Learn");
    await visitor.press("2. Block a three");
    await block(visitor, 1);
    await visitor.press("Puzzles");
    await visitor.reaches(moves);
    await winAtOnce(visitor);
    assert.equal(await streakOf(visitor), 5);
    await visitor.press("Leave");
    await visitor.press("Play");
    await visitor.press("Puzzles");
    await visitor.status("to win in 2");
  });

  for (const [kind, open] of [
    ["a puzzle", openPuzzle],
    ["a puzzle by topic", openTopic],
  ])
    visit(`the analysis of ${kind} ends the streak only after a warning`, async (visitor, page) => {
      await open(visitor);
      await visitor.press("Analysis");
      await visitor.sees("your streak of 4 ends");
      await visitor.press("Stay");
      assert.match(page.url(), /mode=puzzles/);
      assert.equal(await streakOf(visitor), 4);
      await visitor.press("Analysis");
      await visitor.press("Open it anyway");
      await visitor.sees("Each column");
      assert.equal(await streakOf(visitor), 0);
    });

  visit("a puzzle that was analysed by its address counts for nothing", async (visitor, page) => {
    await openTopic(visitor);
    await visitor.open(`?mode=analysis&pos=${visitor.position()}`);
    await visitor.sees("Each column");
    await page.goBack();
    await visitor.sees("This one does not count: its position was in the analysis.");
    await winAtOnce(visitor);
    assert.equal(await streakOf(visitor), 4);
    assert.ifError((await visitor.stored("progress")).puzzles);
  });

  visit("one's own mistake comes back after an analysis in another tab", async (visitor) => {
    await visitor.open();
    await visitor.store("progress", sample.value);
    await visitor.press("Learn");
    await visitor.press("Practise 1 mistake");
    await visitor.reaches("445");
    await (await visitor.inNewTab("?mode=analysis&pos=445")).sees("Each column");
    await visitor.play("3");
    await visitor.sees("This one will come back.");
  });

  visit("a lesson goes on at the step and the move where it was left", async (visitor) => {
    await visitor.open("?mode=learn&lesson=fork");
    await visitor.status("to move");
    await visitor.press("Next step");
    await visitor.sees("Find the fork");
    await visitor.play("3");
    await visitor.sees("Keep going");
    await visitor.press("Learn");
    await visitor.press("2. Block a three");
    await block(visitor, 1);
    await visitor.open("?mode=learn");
    await visitor.press("5. Make a fork");
    await visitor.sees("step 2 of 2");
    await visitor.sees("Keep going");
    await visitor.press("Leave");
    await visitor.button("2. Block a three 1 of 3").waitFor();
    await visitor.open("?mode=learn&lesson=block");
    await visitor.sees("step 2 of 3");
  });

  visit("a lesson is ticked once every step is solved without its solution", async (visitor) => {
    await visitor.open("?mode=learn&lesson=block");
    await visitor.status("to move");
    await visitor.press("Next step");
    await visitor.discs(5);
    await visitor.sees("step 2 of 3");
    await visitor.press("Solution");
    await visitor.sees("The solution");
    await block(visitor, 2);
    await visitor.sees("Solve this step once more");
    await visitor.press("Next step");
    await block(visitor, 3);
    await visitor.press("Solve step 1");
    await visitor.sees("step 1 of 3");
    await visitor.status("to move");
    await visitor.press("Hint");
    await visitor.sees(/Press Hint|Try column/);
    await block(visitor, 1);
    assert.deepEqual((await visitor.stored("progress")).lessons, []);
    await visitor.press("Next step");
    await block(visitor, 2);
    await visitor.press("Learn");
    await visitor.button("2. Block a three done").waitFor();
  });

  visit("a ticked lesson of version 1 stays ticked when it is begun again", async (visitor) => {
    await visitor.open();
    await visitor.store("progress", sample.value);
    await visitor.open("?mode=learn&lesson=block");
    await block(visitor, 1);
    await visitor.press("Learn");
    await visitor.button("2. Block a three done").waitFor();
    const { places, ...rest } = await visitor.stored("progress");
    assert.deepEqual([Object.keys(places), rest], [["block"], sample.value]);
  });
});
