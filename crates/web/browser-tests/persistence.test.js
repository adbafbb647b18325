// Asking the browser to keep the library, and what the page says of its answer.

import assert from "node:assert/strict";
import { againstBoth, againstServer, FRIENDS } from "./visitor.js";

/** Stands in for the browser's decision, and counts the requests. It runs in the browser. */
function decideAfter(delay) {
  Object.assign(window, { requests: 0, answers: 0, agrees: false });
  let isKept = false;
  navigator.storage.persisted = async () => isKept;
  navigator.storage.persist = async () => {
    window.requests++;
    await new Promise((resolve) => setTimeout(resolve, delay));
    window.answers++;
    isKept = window.agrees;
    return isKept;
  };
}

const requests = (page) => page.evaluate(() => window.requests);

againstBoth((visit) => {
  visit("the browser is asked when a game has ended, and on request", async (visitor, page) => {
    await page.addInitScript(decideAfter, 0);
    await visitor.open(FRIENDS);
    await visitor.play("121212");
    await visitor.reaches("121212");
    assert.equal(await requests(page), 0);
    await visitor.play("1");
    await page.waitForFunction(() => window.answers === 1);
    await visitor.press("Games");
    await visitor.sees("has not promised to keep your games");
    await visitor.press("Ask again");
    await visitor.sees("still does not promise");
    await page.evaluate(() => Object.assign(window, { agrees: true }).agrees);
    await visitor.press("Ask again");
    await visitor.sees("keeps your games until");
    assert.equal(await visitor.button("Ask again").count(), 0);
    assert.equal(await requests(page), 3);
  });
});

againstServer((visit) => {
  for (const [who, delay, later] of [
    ["a person is asked only once", 1200, 0],
    ["a browser that decides by itself is asked in each visit", 0, 1],
  ]) {
    visit(who, async (visitor, page) => {
      await page.addInitScript(decideAfter, delay);
      await visitor.open(FRIENDS);
      await visitor.play("4");
      await visitor.library();
      await page.waitForFunction(() => window.answers === 1);
      await visitor.open();
      await visitor.library();
      assert.equal(await requests(page), later);
    });
  }

  visit("where the browser cannot be asked, the library says so", async (visitor, page) => {
    await page.addInitScript(() => delete Navigator.prototype.storage);
    await visitor.open(FRIENDS);
    await visitor.play("1212121");
    await visitor.press("Games");
    await visitor.sees("cannot be asked to keep your games");
    assert.equal(await visitor.button("Ask again").count(), 0);
  });

  visit("the server's page has no service worker", async (visitor, page) => {
    await visitor.open(FRIENDS);
    await visitor.library();
    assert.deepEqual(await page.evaluate(() => navigator.serviceWorker.getRegistrations()), []);
  });
});
