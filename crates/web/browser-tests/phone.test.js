import assert from "node:assert/strict";
import { PHONE } from "./harness.js";
import { againstServer } from "./visitor.js";

const LONG_REVIEW = "?mode=review&pos=467542311242375735765675733135661624214421&ply=42";

const SMALL = { ...PHONE, viewport: { width: 360, height: 640 } };

/** Waits until the board and these words are whole on the screen, clear of the tabs. */
const showsWithBoard = (page, words) =>
  page.waitForFunction(
    (selectors) =>
      selectors.every((selector) => {
        const { top, bottom } = document.querySelector(selector).getBoundingClientRect();
        return top >= -1 && bottom <= document.querySelector("nav").getBoundingClientRect().top;
      }),
    ["#board", words],
  );

async function pressFromAfar(visitor, name) {
  await visitor.button(name).evaluate((button) => button.scrollIntoView({ block: "start" }));
  await visitor.button(name).tap();
}

againstServer((visit) => {
  for (const [place, link, status, buttons] of [
    ["a game", "?players=human,human&pos=34541375", "to move", ["Hint"]],
    ["a puzzle", "?pos=475445532446224367&mode=puzzles", "to win in", ["Hint", "Solution"]],
    ["a lesson", "?mode=learn&lesson=even", "to move", ["Hint", "Solution"]],
  ])
    visit(
      `help in ${place} is seen with the board on a small phone`,
      async (visitor, page) => {
        await visitor.open(link);
        await visitor.status(status);
        for (const name of buttons) {
          await pressFromAfar(visitor, name);
          await visitor.sees(name === "Hint" ? /Try column|Press Hint/ : "The solution");
          await showsWithBoard(page, "#caption");
          await showsWithBoard(page, ".panel:not([hidden]) .toolbar");
        }
      },
      SMALL,
    );

  visit(
    "the answer to a wrong move is seen with the board on a small phone",
    async (visitor, page) => {
      await visitor.open("?mode=learn&lesson=centre");
      await visitor.status("to move");
      await visitor.play("1", "tap");
      await visitor.status("Not that one");
      await showsWithBoard(page, "#practice-text");
      await visitor.open("?pos=475445532446224367&mode=puzzles");
      await visitor.status("to win in");
      await page.evaluate(() => scrollTo(0, 150));
      await visitor.play("7", "tap");
      await visitor.sees("Try again.");
      await showsWithBoard(page, "#caption");
    },
    SMALL,
  );

  visit(
    "a tap on a late move brings the board into view",
    async (visitor, page) => {
      await visitor.open(LONG_REVIEW);
      await page.getByRole("button", { name: /^Move 40:/ }).tap();
      await visitor.discs(40);
      await page.waitForFunction(() => {
        const { top, bottom } = document.querySelector("#board").getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight;
      });
    },
    PHONE,
  );

  visit(
    "the list of moves stays where it is while the review runs",
    async (visitor, page) => {
      let letThrough;
      const gate = new Promise((resolve) => {
        letThrough = resolve;
      });
      await page.route("**/api", async (route) => {
        if (route.request().postData().includes('"judge"')) await gate;
        await route.continue();
      });
      await visitor.open(LONG_REVIEW);
      await visitor.sees("Judging: 42 to go");
      const before = await page.locator("#review-moves").boundingBox();
      letThrough();
      await visitor.sees("The game turned at move");
      assert.equal((await page.locator("#review-moves").boundingBox()).y, before.y);
    },
    PHONE,
  );

  visit(
    "a swipe up over the graph scrolls, and keeps the move",
    async (visitor, page) => {
      await visitor.open(LONG_REVIEW);
      await page.locator("#graph").scrollIntoViewIfNeeded();
      const { x, y, height } = await page.locator("#graph").boundingBox();
      const before = await page.evaluate(() => scrollY);
      const input = await page.context().newCDPSession(page);
      const touch = (type, ...touchPoints) =>
        input.send("Input.dispatchTouchEvent", { type, touchPoints });
      await touch("touchStart", { x: x + 60, y: y + height / 2 });
      for (let rise = 20; rise <= 200; rise += 20)
        await touch("touchMove", { x: x + 60, y: y + height / 2 - rise });
      await touch("touchEnd");
      await page.waitForFunction((before) => scrollY > before, before);
      assert.doesNotMatch(await visitor.sharedLink(), /ply/);
    },
    PHONE,
  );

  visit(
    "nothing overflows on a small screen, either way up",
    async (visitor, page) => {
      for (const [width, height] of [
        [640, 360],
        [320, 568],
        [740, 360],
        [800, 600],
        [864, 700],
        [1024, 768],
      ]) {
        await page.setViewportSize({ width, height });
        await visitor.open("?pos=44");
        const right = await page
          .locator("header button")
          .evaluateAll((all) => Math.max(...all.map((one) => one.getBoundingClientRect().right)));
        assert.ok(right <= width, `the header ends at ${right} of ${width}`);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      }
    },
    PHONE,
  );

  visit(
    "the labels of a wide board can be read",
    async (visitor, page) => {
      await visitor.open("?mode=analysis&columns=16&rows=6&pos=1,2,1,2,1,2");
      const label = page.locator(".label[data-tone=win]").first();
      const size = await label.evaluate((label) => {
        const isShort = !label.firstElementChild.checkVisibility();
        return getComputedStyle(label, isShort ? "::before" : null).fontSize;
      });
      assert.ok(Number.parseFloat(size) >= 10, size);
      await visitor.open("?mode=analysis&pos=121212");
      assert.ok((await label.boundingBox()).height >= 24, "two lines fit on the usual board");
    },
    PHONE,
  );
});
