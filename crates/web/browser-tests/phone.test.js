import assert from "node:assert/strict";
import { PHONE } from "./harness.js";
import { againstServer } from "./visitor.js";

const LONG_REVIEW = "?mode=review&pos=467542311242375735765675733135661624214421&ply=42";

againstServer((visit) => {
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
