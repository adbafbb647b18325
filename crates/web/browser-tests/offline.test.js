// The static site after one visit, with its host stopped. `cargo xtask ci site` runs this on the zip.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe } from "node:test";
import { BUILT, fileNamed } from "./host.js";
import { noted, openAndSave, visitsTo } from "./site-visits.js";
import { FRIENDS, Visitor } from "./visitor.js";

async function getsHint(visitor, page = "") {
  await visitor.open(`${page}${FRIENDS}&pos=121212`);
  await visitor.press("Hint");
  await visitor.sees("Red wins in 1");
}

describe("the static site without its host", () => {
  const visit = visitsTo(BUILT, "--host-resolver-rules=MAP game.test 127.0.0.1");

  visit("plays, analyses, reviews, teaches and draws after one visit", async (visitor, _, host) => {
    await visitor.open();
    await visitor.alert("now works offline");
    host.stop();
    for (let level = 1; level <= 8; level++) {
      await visitor.open(`?players=human,level:${level}`);
      await visitor.play("4");
      await visitor.discs(2);
    }
    await visitor.open("index.html?pos=55466554422442623&mode=analysis#top");
    await visitor.sees("Yellow’s best move is column 2 or 5");
    await visitor.open("?mode=review&columns=5&rows=4&pos=1212121");
    await visitor.page.getByRole("button", { name: /^Move 6: Yellow played 2, / }).click();
    await visitor.sees("Better was");
    await visitor.press("Share or save");
    assert.match(await readFile(await visitor.download("Save GIF"), "latin1"), /^GIF89a/);
    await visitor.open("?mode=puzzles");
    await visitor.status("to win in");
    await visitor.open("?mode=learn&lesson=fork");
    await visitor.play("3");
    await visitor.sees("Keep going");
  });

  visit("has an app's icons, in the sizes that it names", async (visitor, page, host) => {
    await openAndSave(visitor);
    host.stop();
    const devtools = await page.context().newCDPSession(page);
    const { errors, manifest } = await devtools.send("Page.getAppManifest");
    assert.deepEqual([errors, manifest.scope], [[], host.url]);
    assert.equal(manifest.id, `${host.url}index.html`, "each copy on a host is an app of its own");
    const { icons } = JSON.parse(BUILT.get("manifest.json"));
    const apple = await page.locator("link[rel=apple-touch-icon]").getAttribute("href");
    for (const { src, sizes } of [...icons, { src: apple, sizes: "180x180" }]) {
      const measure = async (src) => {
        const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
        return `${width}x${height}`;
      };
      assert.equal(await page.evaluate(measure, src), sizes);
    }
  });

  visit("works where index.html is redirected and added to", async (visitor, _, host) => {
    const page = String(BUILT.get("index.html")).replace("</body>", "<script></script></body>");
    host.deploy(new Map(BUILT).set("index.html", page));
    host.headers = { Vary: "*" };
    host.intercept = (url, response) =>
      url.includes("index.html") &&
      response.writeHead(308, { Location: url.replace("index.html", "") }).end();
    await openAndSave(visitor, "index.html");
    host.stop();
    await getsHint(visitor);
    await getsHint(visitor, "index.html");
  });

  visit("works where a folder has no index", async (visitor, _, host) => {
    host.intercept = (url, response) => /\/(\?|$)/.test(url) && response.writeHead(403).end();
    await openAndSave(visitor, "index.html?pos=44#top");
    assert.equal(visitor.position(), "44");
    host.stop();
    await getsHint(visitor, "index.html");
  });

  visit("keeps apart from other copies, pages and caches", async (visitor, page, host) => {
    const inner = new Visitor(page, `${host.url}b%C3%A9ta%20copy/`);
    host.folders[new URL(inner.url).pathname] = BUILT;
    host.folders["/"] = new Map([["game/notes.html", "A neighbour"]]);
    await visitor.page.goto(`${host.url}notes.html`);
    await page.evaluate(async () => (await caches.open("theirs")).put("./", new Response("No")));
    await openAndSave(visitor);
    await openAndSave(inner);
    await visitor.page.goto(`${host.url}notes.html`);
    await visitor.sees("A neighbour");
    host.stop();
    await getsHint(visitor);
    await getsHint(inner);
    assert.ok(
      await page.evaluate(() => caches.match("../", { cacheName: "theirs" }).then(Boolean)),
    );
  });

  visit("saves itself again when a neighbour has cleared it", async (visitor, page, host) => {
    await openAndSave(visitor);
    await page.evaluate(async () => {
      for (const name of await caches.keys()) await caches.delete(name);
    });
    await openAndSave(visitor);
    host.stop();
    await getsHint(visitor);
  });

  visit("is not called ready until its last file has come", async (visitor, page, host) => {
    host.intercept = (url, response) =>
      url.includes(fileNamed("search-plain.wasm")) && response.destroy();
    await getsHint(visitor);
    await noted(visitor, "not yet saved");
    assert.equal(await page.locator("#notice").textContent(), "");
    host.intercept = () => false;
    await page.evaluate(() => dispatchEvent(new Event("online")));
    await visitor.alert("now works offline");
  });

  visit("plays online at an insecure address, and says why only so", async (_, page, host) => {
    const visitor = new Visitor(page, host.url.replace("127.0.0.1", "game.test"));
    await getsHint(visitor);
    await visitor.press("Preferences");
    await visitor.sees("only at an address that starts with https");
  });
});

describe("a browser without SIMD", { skip: process.arch !== "x64" }, () => {
  const visit = visitsTo(BUILT, "--js-flags=--no-enable-sse4-1 --no-enable-ssse3");

  visit("searches without the host", async (visitor, page, host) => {
    await openAndSave(visitor);
    host.stop();
    await Promise.all([page.waitForRequest("**/search-plain.wasm"), getsHint(visitor)]);
  });
});
