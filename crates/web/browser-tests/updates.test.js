// How a new version of the static site arrives.

import assert from "node:assert/strict";
import { describe } from "node:test";
import { fileNamed, lettersInPage, versionOf } from "./host.js";
import { noted, openAndSave, visitsTo } from "./site-visits.js";
import { FRIENDS } from "./visitor.js";

const [A, B] = ["a", "b"].map(versionOf);
const SEARCH = fileNamed("search.wasm");

const letters = ({ page }) => page.evaluate(lettersInPage, SEARCH);

/** Waits for the page to run this version, and for all its parts to be of it. */
async function runs(visitor, letter) {
  await visitor.page.locator(`html[data-letter=${letter}] #offline-note:not(:empty)`).waitFor({
    state: "attached",
  });
  assert.equal(await letters(visitor), letter.repeat(4));
}

/** Has the browser look for a new version, and gives the state in which its worker ends. */
const lookForUpdate = ({ page }) =>
  page.evaluate(async () => {
    const { installing, waiting } = await (await navigator.serviceWorker.ready).update();
    const worker = installing ?? waiting;
    while (worker.state === "installing")
      await new Promise((resolve) => worker.addEventListener("statechange", resolve));
    return worker.state;
  });

/** Reloads, and waits until the page has decided to stay with its version. */
async function reloadAndStay(visitor, letter) {
  await visitor.page.reload();
  await noted(visitor, "is saved");
  await runs(visitor, letter);
}

describe("a new version of the static site", () => {
  const visit = visitsTo(A);

  visit("waits for the next game, and loses nothing", async (visitor, page, host) => {
    await openAndSave(visitor, FRIENDS);
    await visitor.store("preferences", { theme: "classic" });
    await visitor.play("44");
    await visitor.reaches("44");
    host.deploy(B);
    await page.reload();
    await noted(visitor, "A new version starts with your next game");
    await reloadAndStay(visitor, "a");
    host.stop();
    await visitor.play("5");
    await visitor.reaches("445");
    await visitor.press("New game");
    await runs(visitor, "b");
    await visitor.discs(0);
    await visitor.play("12");
    await visitor.reaches("12");
    assert.deepEqual(await visitor.library(), ["12", "445"]);
    assert.equal((await visitor.stored("preferences")).theme, "classic");
  });

  visit("comes with a reload, and replaces only what changed", async (visitor, page, host) => {
    const storedFiles = () =>
      page.evaluate(
        async () => (await (await caches.open((await caches.keys())[0])).keys()).length,
      );
    await openAndSave(visitor);
    const before = await storedFiles();
    host.deploy(B);
    host.asked.length = 0;
    await lookForUpdate(visitor);
    await page.reload();
    await runs(visitor, "b");
    const fetched = new Set(host.asked.map((url) => /[^/?]*(?=\?|$)/.exec(url)[0]));
    const changed = ["base.css", "index.html", "search.wasm", "service-worker.js", "words.js"];
    assert.deepEqual([...fetched].sort(), changed);
    assert.equal(await storedFiles(), before);
  });

  visit("comes by new games alone", async (visitor, _, host) => {
    await openAndSave(visitor, FRIENDS);
    host.deploy(B);
    await visitor.press("New game");
    await noted(visitor, "A new version");
    await visitor.setUp({ "Player 1": "level:1" });
    await runs(visitor, "b");
    await visitor.discs(1);
  });

  visit("does not wait for a game that was left long ago", async (visitor, page, host) => {
    await openAndSave(visitor, FRIENDS);
    await visitor.play("44");
    await visitor.reaches("44");
    host.deploy(B);
    await lookForUpdate(visitor);
    await page.clock.setFixedTime(Date.now() + 2 * 60 * 60 * 1000);
    await page.reload();
    await runs(visitor, "b");
    await visitor.discs(2);
  });

  visit("waits for a second tab", async (visitor, _, host) => {
    await openAndSave(visitor, FRIENDS);
    const other = await visitor.inNewTab(`index.html${FRIENDS}`);
    await other.play("44");
    host.deploy(B);
    assert.equal(await lookForUpdate(visitor), "installed");
    await reloadAndStay(visitor, "a");
    await visitor.press("New game");
    await visitor.play("1");
    await visitor.reaches("1");
    await runs(visitor, "a");
    await runs(other, "a");
    await other.page.goto("about:blank");
    await visitor.press("New game");
    await runs(visitor, "b");
  });

  visit("does not reload a page whose games could not be stored", async (visitor, page, host) => {
    await openAndSave(visitor, FRIENDS);
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await visitor.play("44");
    host.deploy(B);
    await lookForUpdate(visitor);
    await visitor.press("New game");
    assert.deepEqual(await visitor.library(), ["44"]);
    await runs(visitor, "a");
  });

  const MISHAPS = {
    "a file is still the old one": (response) => response.end(A.get(SEARCH)),
    "a file is missing": (response) => response.writeHead(404).end(),
    "the download breaks off": (response) =>
      response.write(B.get(SEARCH).subarray(0, 99_999), () => response.destroy()),
  };
  for (const [mishap, answer] of Object.entries(MISHAPS)) {
    visit(`is refused while ${mishap}`, async (visitor, _, host) => {
      await openAndSave(visitor);
      host.deploy(B);
      host.intercept = (url, response) => url.includes(SEARCH) && (answer(response) || true);
      assert.equal(await lookForUpdate(visitor), "redundant");
      await reloadAndStay(visitor, "a");
      assert.equal(await lookForUpdate(visitor), "redundant");
      host.intercept = () => false;
      assert.equal(await lookForUpdate(visitor), "installed");
      await visitor.press("New game");
      await runs(visitor, "b");
    });
  }

  visit("gets past the browser's cache", async (visitor, _, host) => {
    host.headers = { "Cache-Control": "max-age=31536000, immutable" };
    await openAndSave(visitor);
    host.deploy(B);
    assert.equal(await lookForUpdate(visitor), "installed");
    await visitor.press("New game");
    await runs(visitor, "b");
  });

  visit("gets past a CDN on a first visit", async (visitor, _, host) => {
    host.folders["/stale/"] = A;
    host.deploy(B);
    host.intercept = (url, response) =>
      /(\/|words\.js|service-worker\.js|\.css|\.wasm)$/.test(url) &&
      !url.startsWith("/stale/") &&
      response.writeHead(302, { Location: url.replace("/game/", "/stale/") }).end();
    await visitor.page.goto(`${host.url}index.html`);
    await runs(visitor, "b");
  });

  visit("is not mixed in by a reload that skips the caches", async (visitor, page, host) => {
    await openAndSave(visitor, FRIENDS);
    await visitor.play("44");
    await visitor.reaches("44");
    host.deploy(new Map(A).set("js/words.js", B.get("js/words.js")));
    const devtools = await page.context().newCDPSession(page);
    await Promise.all([
      page.waitForEvent("load"),
      devtools.send("Page.reload", { ignoreCache: true }),
    ]);
    await runs(visitor, "a");
  });

  for (const file of ["js/words.js", "index.html", "service-worker.js"]) {
    visit(`does not start on a first visit while only ${file} is up`, async (visitor, _, host) => {
      host.deploy(new Map(A).set(file, B.get(file)));
      await visitor.page.goto(`${host.url}${FRIENDS}&pos=44`);
      await visitor.status("could not start");
      host.deploy(B);
      await visitor.press("Try again");
      await runs(visitor, "b");
      await visitor.discs(2);
    });
  }

  visit("lends no file to a first visit that is still loading", async (visitor, page, host) => {
    host.intercept = (url, response) => url.includes(SEARCH) && response.destroy();
    await visitor.open(FRIENDS);
    await visitor.play("121212");
    await noted(visitor, "not yet saved");
    host.deploy(B);
    host.intercept = () => false;
    await visitor.press("Hint");
    await visitor.alert("could not be loaded");
    assert.equal(await letters(visitor), "aaa-");
    await page.reload();
    await runs(visitor, "b");
    await visitor.press("Hint");
    await visitor.sees("Red wins in 1");
  });
});
