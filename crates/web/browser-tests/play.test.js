import assert from "node:assert/strict";
import { PHONE } from "./harness.js";
import { isWon, openColumns } from "./oracle.js";
import { againstBoth, FRIENDS } from "./visitor.js";

const DRAW = "467542311242375735765675733135661624214421";

againstBoth((visit) => {
  visit(
    "two people play to a win by mouse, then start again",
    async (visitor, page) => {
      await visitor.open(FRIENDS);
      await visitor.column(4).hover();
      await page.locator(".aiming .landing").waitFor();
      await visitor.play("121212");
      await visitor.discs(6);
      await page.evaluate(() => {
        const discs = document.querySelector(".discs");
        const note = () => {
          window.falls = discs.lastChild?.getAnimations().length > 0;
        };
        new MutationObserver(note).observe(discs, { childList: true });
      });
      await visitor.play("1");
      await page.waitForFunction(() => window.falls);
      await visitor.status("Red wins");
      assert.equal(await page.locator(".winning").count(), 4);
      await visitor.play("3");
      await visitor.alert("over");
      await visitor.press("New game");
      await visitor.discs(0);
      await visitor.status("Red to move");
    },
    { reducedMotion: "no-preference" },
  );

  visit(
    "a full column is refused, by touch, and the same player goes on to win",
    async (visitor, page) => {
      await visitor.open(FRIENDS);
      await visitor.play("1111111", "tap");
      await visitor.alert("Column 1 is full");
      await visitor.status("Red to move");
      await visitor.play("23232373", "tap");
      await visitor.status("Yellow wins");
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
      assert.equal(
        await page.evaluate(() => document.getAnimations().length),
        0,
        "motion is reduced",
      );
    },
    PHONE,
  );

  visit("the keyboard plays a whole draw", async (visitor, page) => {
    await visitor.open(FRIENDS);
    await page.keyboard.press("ArrowRight");
    let at = 4;
    for (const column of [...DRAW.slice(0, 6)].map(Number)) {
      for (; at !== column; at += Math.sign(column - at))
        await page.keyboard.press(at < column ? "ArrowRight" : "ArrowLeft");
      await page.keyboard.press("Enter");
    }
    await page.keyboard.type(DRAW.slice(6));
    await visitor.status("draw");
    await page.keyboard.press("u");
    await visitor.status("Yellow to move");
    await page.keyboard.press("r");
    await visitor.reaches(DRAW);
  });

  visit("the default opponent plays a whole game", async (visitor, page) => {
    const isOver = (moves) => isWon(moves) || moves.length === 42;
    await visitor.open();
    await visitor.sees("Level 3");
    let moves = "";
    while (!isOver(moves)) {
      const column = openColumns(moves).at(moves.length % 4 === 0 ? 0 : -1);
      const length = moves.length + (isOver(moves + column) ? 1 : 2);
      await visitor.play(column);
      await page.waitForURL((url) => url.searchParams.get("pos")?.length === length);
      moves = visitor.position();
    }
    await visitor.status(isWon(moves) ? `${moves.length % 2 ? "Red" : "Yellow"} wins` : "draw");
  });

  visit("the classic theme refuses a click on a disc", async (visitor, page) => {
    await visitor.open(`${FRIENDS}&theme=classic&pos=4`);
    await visitor.status("Black to move");
    const { x, y, width, height } = await page.locator(".discs .slot").boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
    await visitor.alert("occupied");
    await page.mouse.click(x + width / 2, y - height * 2);
    await visitor.reaches("44");
  });

  visit("undo after the computer opened leaves the game playable", async (visitor) => {
    await visitor.open("?players=greedy,human");
    await visitor.reaches("4");
    assert.ok(await visitor.button("Undo").isDisabled());
    await visitor.play("1");
    await visitor.discs(3);
    await visitor.press("Undo");
    await visitor.reaches("4");
    await visitor.press("Redo");
    await visitor.discs(3);
  });

  visit("undo and a new game cancel a search", async (visitor) => {
    await visitor.open("?players=human,mcts:500s");
    for (const escapeRoute of ["Undo", "New game"]) {
      await visitor.play("4");
      await visitor.status("thinking");
      await visitor.play("4");
      await visitor.alert("Yellow’s turn");
      await visitor.press(escapeRoute);
      await visitor.reaches("");
    }
    await visitor.press("Hint");
    await visitor.sees(/Try column \d/);
  });

  visit(
    "a reload keeps the game and its undone moves; so does a later visit",
    async (visitor, page) => {
      await visitor.open(`${FRIENDS}&pos=4453`);
      await visitor.press("Undo");
      await visitor.reaches("445");
      await page.reload();
      await visitor.press("Redo");
      await visitor.reaches("4453");
      await visitor.open();
      await visitor.discs(4);
      await visitor.press("New game");
      await visitor.press("Bring it back");
      await visitor.discs(4);
    },
  );

  visit(
    "four players share a wide board, and levels say what they fall back on",
    async (visitor) => {
      await visitor.open(
        "?players=human,random,level:2,minimax:depth=2,randomness=0.5&columns=12&rows=8",
      );
      await visitor.sees("MCTS");
      await visitor.column(12).click();
      await visitor.discs(4);
      await visitor.status("Red to move");
      assert.match(visitor.position(), /^12(,\d+){3}$/);
    },
  );

  visit("an assisted player must block", async (visitor) => {
    await visitor.open("?players=human,assisted&pos=12121");
    await visitor.play("5");
    await visitor.alert("Not a good idea");
    await visitor.play("1");
    await visitor.reaches("121211");
  });
});
