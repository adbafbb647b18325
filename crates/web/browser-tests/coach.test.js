import assert from "node:assert/strict";
import { PHONE } from "./harness.js";
import { winningColumns } from "./oracle.js";
import { againstBoth, againstServer, FRIENDS } from "./visitor.js";

/** Yellow, the person, allows a fork at move 4. */
const BEFORE_FORK = "?players=level:5,human&pos=445";

const marks = (page, kind) => page.locator(`.marks .${kind}`).count();

async function loseToFork(visitor) {
  await visitor.open(BEFORE_FORK);
  await visitor.play("5");
  await visitor.discs(5);
  await visitor.status("Yellow to move");
  await visitor.play("4");
  await visitor.sees("Red won with a fork");
}

againstBoth((visit) => {
  visit(
    "a lost game is told, opens on the key move, and lets the better move be found",
    async (visitor, page) => {
      await loseToFork(visitor);
      await visitor.press("Review game");
      await visitor.sees("Move 4 of 7: Yellow allows a fork");
      // The computer has two forks, and the story tells of the one that it played.
      const [column, ends] = visitor.position()[4] === "3" ? [3, "2 and 6"] : [6, "3 and 7"];
      await visitor.sees(
        `This allows a fork. Red can play column ${column} and get winning cells in columns ${ends}`,
      );
      assert.deepEqual([await marks(page, "cell"), await marks(page, "target")], [2, 0]);
      await visitor.press("Find the better move");
      await visitor.sees("Stop Red from getting a fork.");
      await visitor.play("1", "tap");
      await visitor.status("Not that one");
      await visitor.press("Try again");
      await visitor.play("3", "tap");
      await visitor.status("Solved!");
      await visitor.press("Back to the review");
      await visitor.press("Show the better move");
      await visitor.sees("Better was column 3 or 6");
    },
    PHONE,
  );

  visit(
    "a lesson is played by keyboard, outlasts a reload and is ticked off",
    async (visitor, page) => {
      await visitor.open("?mode=learn&lesson=fork");
      await visitor.sees("Make a three with both ends open");
      await page.keyboard.press("3");
      await visitor.sees("Keep going");
      await page.reload();
      await visitor.sees("Keep going");
      await page.keyboard.press("6");
      await visitor.status("Solved!");
      await page.keyboard.press("n");
      await visitor.sees("Find the fork");
      await page.keyboard.press("3");
      await visitor.sees("Keep going");
      const moves = await page.evaluate(() => history.state.state.practice.exercise.moves.join(""));
      await page.keyboard.press(String(winningColumns(moves, 1)[0]));
      await visitor.button("Next lesson").waitFor();
      await visitor.status("Solved!");
      await visitor.press("Learn");
      await visitor.button("5. Make a fork done").waitFor();
    },
  );
});

againstBoth((visit) => {
  visit(
    "a deep mistake shows its line on the board, and can be played against",
    async (visitor, page) => {
      await visitor.open(`?mode=review&pos=3742235613332122656&ply=19`);
      await visitor.sees("leaves a line open");
      await visitor.sees(/needs that line to/);
      assert.equal(await marks(page, "frame"), 4);
      await visitor.press("Play against the refutation");
      await visitor.discs(20);
      assert.ok(visitor.position().startsWith("3742235613332122656"));
    },
  );

  visit(
    "a missed block in a lost game is called that, and told from where it was lost",
    async (visitor, page) => {
      await visitor.open("?mode=review&pos=441415757424");
      await visitor.button(/Key move 3, lost here/).waitFor();
      await visitor.press(/Key move 11, already lost/);
      await visitor.sees(
        "Red was already lost against perfect play, but could still have made it hard",
      );
      assert.equal(await page.locator("#judgement .lead").textContent(), "Missed block");
      assert.match(await page.locator("#oversights").textContent(), /has 1 missed block/);
    },
  );

  visit("a move that only delays the loss is told so", async (visitor) => {
    await visitor.open("?mode=review&pos=313453512271121&ply=15");
    await visitor.sees("Move 15 of 15");
    await visitor.press("Find the better move");
    await visitor.status("Red to move");
    await visitor.play("5");
    await visitor.sees("only delays the loss: with perfect play, Yellow wins in 3 moves");
  });

  visit(
    "a lesson marks the threat that it names, and what a wrong move leads to",
    async (visitor, page) => {
      await visitor.open("?mode=learn&lesson=follow-up");
      await visitor.sees("You have a threat in column 2, row 4");
      assert.equal(await marks(page, "cell"), 1);
      await visitor.play("7");
      await visitor.status("Not that one");
      assert.ok((await marks(page, "step")) > 0);
    },
  );
});

againstServer((visit) => {
  visit("one's own mistake comes back until it is solved unaided", async (visitor) => {
    await loseToFork(visitor);
    await visitor.press("Learn");
    await visitor.press("Practise 1 mistake");
    await visitor.reaches("445");
    await visitor.press("Hint");
    await visitor.sees("Red is preparing a fork");
    await visitor.play("3");
    await visitor.sees("This one will come back.");
    await visitor.press("Next mistake");
    await visitor.status("Yellow to move");
    await visitor.play("6");
    await visitor.sees("It will not come back.");
    assert.deepEqual((await visitor.stored("progress")).mistakes, []);
  });

  visit("help while playing shows threats, hints in steps and warns", async (visitor, page) => {
    await visitor.open(`${FRIENDS}&pos=34541375`);
    for (const part of ["Threats", "Hints in steps", "Warnings"])
      await page.getByLabel(part, { exact: true }).check();
    assert.match(
      await visitor.column(2).getAttribute("aria-label"),
      /Yellow threatens row 2, even/,
    );
    for (const step of ["Press Hint for more", /Look at columns \d, \d and \d/, "Try column 4"]) {
      await visitor.press("Hint");
      await visitor.sees(step);
    }
    await visitor.column(2).dblclick();
    await visitor.alert("just beneath Yellow’s winning cell");
    assert.equal(visitor.position(), "34541375");
    await visitor.press("Play it anyway");
    await visitor.reaches("345413752");
  });

  visit("only a game without a hint or an undo is rated, and only once", async (visitor) => {
    const resignAfter = async (help) => {
      await visitor.open("?players=human,level:2");
      await visitor.play("4");
      await visitor.discs(2);
      await help();
      await visitor.press("Resign");
      await visitor.sees("Red resigned after 2 moves");
      return (await visitor.stored("progress")).games;
    };
    const hint = () => visitor.press("Hint").then(() => visitor.sees("Try column"));
    assert.ifError(await resignAfter(hint));
    assert.ifError(
      await resignAfter(() => visitor.press("Undo").then(() => visitor.press("Redo"))),
    );
    const rating = await resignAfter(() => {});
    await visitor.sees(/Your rating is \d+ \(−\d+\)/);
    await visitor.press("Undo");
    await visitor.press("Redo");
    await visitor.sees("Red resigned");
    assert.deepEqual((await visitor.stored("progress")).games, rating);
    await visitor.press("Learn");
    await visitor.press("Play level 1: Beginner");
    await visitor.sees("Your turn");
  });

  visit("a puzzle of a topic is rated, and its link shows the same one", async (visitor, page) => {
    await visitor.open("?mode=puzzles");
    await page.getByLabel("Puzzles by topic").selectOption("Win at once");
    await visitor.press("Practise");
    await visitor.sees("Win at once.");
    const other = await visitor.inNewTab(await visitor.sharedLink());
    await other.sees("Win at once.");
    assert.equal(other.position(), visitor.position());
    await visitor.play(winningColumns(visitor.position(), 1));
    await visitor.sees(/Your puzzle rating is \d+ \(\+\d+\)/);
  });

  visit("a link to no lesson or topic says so", async (visitor) => {
    await visitor.open("?mode=learn&lesson=nothing");
    await visitor.alert("no lesson “nothing”");
    await visitor.open("?mode=puzzles&topic=nothing&pos=4");
    await visitor.alert("no topic “nothing”");
  });

  visit("a board beyond the solver still gets its reasons", async (visitor) => {
    await visitor.open("?mode=review&columns=20&rows=20&pos=9,9,10,10,8,7,11");
    await visitor.sees("This allows a fork");
    await visitor.press("Find the better move");
    await visitor.sees("Stop Red");
    await visitor.column(8).click();
    await visitor.status("Solved!");
  });

  visit("stored progress of version 1 opens", async (visitor, page) => {
    await visitor.open();
    const sample = await import("./progress-v1.json", { with: { type: "json" } });
    await page.evaluate(
      (text) => localStorage.setItem("connect4.progress", text),
      JSON.stringify(sample.default),
    );
    await visitor.press("Learn");
    for (const text of ["1210", "845?", "Play level 4", "allows a fork in 2 of your last 3 games"])
      await visitor.sees(text);
    await visitor.button("2. Block a three done").waitFor();
    await visitor.press("Practise 1 mistake");
    await visitor.reaches("445");
  });
});
