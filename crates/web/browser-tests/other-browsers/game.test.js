// A short game, and the static site offline, in the two engines that the other tests leave out.
// `cargo xtask ci browsers` runs it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer, startSite } from "../harness.js";
import { fileNamed, lettersInPage, startHost, versionOf } from "../host.js";
import { eventually, startBrowser } from "./webdriver.js";

const BROWSERS = {
  Firefox: {
    driver: process.env.GECKODRIVER ?? "geckodriver",
    flags: ["--websocket-port=0"],
    capabilities: {
      // Without names to look up, the browser cannot call home.
      "moz:firefoxOptions": { args: ["-headless"], prefs: { "network.dns.disabled": true } },
    },
  },
  WebKitGTK: { driver: "WebKitWebDriver", flags: [], capabilities: {} },
};
const BACK_ENDS = { "the server": startServer, "the static site": startSite };
/** The page may take two clicks in quick succession for one double click. */
const BETWEEN_CLICKS_MS = 600;

for (const [name, options] of Object.entries(BROWSERS)) {
  for (const [place, start] of Object.entries(BACK_ENDS)) {
    test(`two people play to a win in ${name}, against ${place}`, async (context) => {
      const backEnd = await start();
      context.after(() => backEnd.stop());
      const browser = await startBrowser(options);
      try {
        context.diagnostic(browser.name);
        await browser.open(`${backEnd.url}?players=human,human`);
        for (const column of [1, 2, 1, 2, 1, 2, 1]) {
          const button = `#board button[aria-label^="Column ${column}"]`;
          await eventually(() => browser.text(button));
          await sleep(BETWEEN_CLICKS_MS);
          const before = await browser.text("#status");
          assert.doesNotMatch(before, /wins|won/);
          await browser.click(button);
          await eventually(async () => assert.notEqual(await browser.text("#status"), before));
        }
        await eventually(async () => assert.match(await browser.text("#status"), /wins|won/));
      } finally {
        await browser.stop();
      }
    });
  }

  test(`the static site takes a new version and plays offline in ${name}`, async (context) => {
    const host = await startHost(versionOf("a"));
    context.after(host.stop);
    const browser = await startBrowser(options);
    const note = () => document.querySelector("#offline-note").textContent;
    const notes = (words) => eventually(async () => assert.match(await browser.run(note), words));
    const letters = () => browser.run(lettersInPage, fileNamed("search.wasm"));
    const newGame = () => eventually(() => browser.click('#play [data-action="restart"]'));
    try {
      await browser.open(host.url);
      await notes(/is saved/);
      host.deploy(versionOf("b"));
      await newGame();
      await notes(/A new version/);
      assert.equal(await letters(), "aaaa");
      host.stop();
      await newGame();
      await eventually(async () => assert.equal(await letters(), "bbbb"));
      await browser.open(`${host.url}index.html?pos=121212&mode=analysis`);
      await eventually(async () => assert.match(await browser.text("#analysis"), /Red wins in 1/));
    } finally {
      await browser.stop();
    }
  });
}
