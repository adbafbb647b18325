// A short game in the two engines that the other tests leave out. `cargo xtask ci browsers` runs it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer, startSite } from "../harness.js";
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
}
