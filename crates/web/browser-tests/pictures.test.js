// Pictures and emoji from the share dialog, read back by the browser's own decoders.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { startRooms } from "./harness.js";
import { against, againstBoth, FRIENDS } from "./visitor.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const SMALL_PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const TYPES = { png: "image/png", gif: "image/gif", svg: "image/svg+xml" };
/** A hole, the discs of three seats, and the pale tint of Red's marks. */
const LETTERS = {
  "238,241,251": ".",
  "234,54,52": "R",
  "255,203,33": "Y",
  "45,196,124": "G",
  "250,205,205": "r",
};

/** Saves a picture, and gives the colours of its bottom row as letters, for each of its frames. */
async function save({ page, press }, format, columns = 7) {
  const saving = [page.waitForEvent("download"), press(`Save ${format.toUpperCase()}`)];
  const [download] = await Promise.all(saving);
  assert.match(download.suggestedFilename(), new RegExp(`^connect4-.*\\.${format}$`));
  const data = (await readFile(await download.path())).toString("base64");
  // The page's own policy allows no image from data.
  const viewer = await page.context().newPage();
  await viewer.route("**/viewer", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await viewer.goto(new URL("viewer", page.url()).href);
  const frames = await viewer.evaluate(bottomRows, { data, type: TYPES[format], columns });
  await viewer.close();
  return frames.map((row) => row.map((colour) => LETTERS[colour] ?? "?").join(""));
}

/** It runs in the browser. */
async function bottomRows({ data, type, columns }) {
  const [src, images] = [`data:${type};base64,${data}`, []];
  if (type === "image/gif") {
    const decoder = new ImageDecoder({ data: await (await fetch(src)).arrayBuffer(), type });
    await decoder.tracks.ready;
    for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++)
      images.push((await decoder.decode({ frameIndex })).image);
  } else {
    images.push(Object.assign(new Image(), { src }));
    await images[0].decode();
  }
  return images.map((image) => {
    const [width, height] = [
      image.displayWidth ?? image.width,
      image.displayHeight ?? image.height,
    ];
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const cell = width / (columns + 0.25);
    const at = (column) => [(column + 0.86) * cell, height - 1.03 * cell];
    return Array.from({ length: columns }, (_, column) =>
      canvas
        .getImageData(...at(column), 1, 1)
        .data.slice(0, 3)
        .join(),
    );
  });
}

againstBoth((visit) => {
  visit("the board is saved as a PNG and an SVG, and the game as a GIF", async (visitor) => {
    await visitor.open("?players=human,human,human&columns=10&pos=1,10,4");
    await visitor.press("Share or save");
    assert.deepEqual(await save(visitor, "png", 10), ["R..G.....Y"]);
    assert.deepEqual(await save(visitor, "svg", 10), ["R..G.....Y"]);
    const frames = ["..........", "R.........", "R........Y", "R..G.....Y"];
    assert.deepEqual(await save(visitor, "gif", 10), frames);
  });

  visit(
    "a review's picture has the reason's cells, and its GIF the whole game",
    async (visitor, page) => {
      await visitor.open("?pos=4455362&mode=review&ply=4");
      await page.locator(".marks .cell").first().waitFor();
      await visitor.press("Share or save");
      assert.match((await save(visitor, "png"))[0], /^(\.rrRRr\.|\.\.rRRrr)$/);
      assert.equal((await save(visitor, "gif")).at(-1), ".RRRRY.");
    },
  );

  visit(
    "a small phone copies the board as emoji",
    async (visitor, page) => {
      await visitor.open(`${FRIENDS}&columns=4&rows=3&connect=3&pos=11223`);
      await visitor.press("Share or save");
      await visitor.press("Copy emoji");
      await visitor.sees("Copied the emoji.");
      const copied = await page.evaluate(() => navigator.clipboard.readText());
      assert.equal(copied, "⚪⚪⚪⚪\n🟡🟡⚪⚪\n🟥🟥🟥⚪\n1️⃣2️⃣3️⃣4️⃣");
      const spill = await page
        .locator("dialog[open]")
        .evaluate((it) => it.scrollWidth - it.clientWidth);
      assert.equal(spill, 0);
    },
    { ...SMALL_PHONE, ...CLIPBOARD },
  );

  visit("the editor's board, which need not be a game, has no pictures", async (visitor) => {
    await visitor.open("?pos=44&mode=analysis");
    await visitor.press("Edit board");
    await visitor.status("Edit the board");
    await visitor.press("Share or save");
    await visitor.button("Copy link").waitFor();
    assert.equal(await visitor.button("Save PNG").count(), 0);
  });
});

against("a shared server", startRooms, (visit) => {
  visit(
    "a spectator saves a room's board, whose link has a preview",
    async (visitor, page, { url }) => {
      const post = async (path, body, token) => {
        const headers = token ? { Authorization: `Bearer ${token}` } : {};
        const request = { method: "POST", headers, body: JSON.stringify(body) };
        return (await fetch(`${url}api/v1/rooms${path}`, request)).json();
      };
      const name = '"><b>Ann';
      const { room, token } = await post("", { name, seat: 1 });
      await post(`/${room}/join`, { name: "Bo" });
      await post(`/${room}/actions`, { action: "move", column: 2, turn: 0 }, token);
      await visitor.open(`r/${room}`);
      await visitor.discs(1);
      const tag = (name) =>
        page.locator(`head meta[property="og:${name}"]`).getAttribute("content");
      assert.equal(await tag("title"), `${name} against Bo`);
      assert.equal(await tag("image"), `${url}api/v1/picture.png?pos=2`);
      await visitor.press("Share or save");
      assert.deepEqual(await save(visitor, "png"), [".R....."]);
    },
  );

  visit("a picture that fails says so, and can be asked for again", async (visitor, page) => {
    await visitor.open(`${FRIENDS}&pos=7`);
    await visitor.press("Share or save");
    await visitor.button("Save PNG").waitFor();
    await page.route("**/api", (route) => route.abort());
    await visitor.press("Save PNG");
    await visitor.sees("The server does not answer");
    await page.unroute("**/api");
    assert.deepEqual(await save(visitor, "png"), ["......R"]);
    assert.equal(await page.locator("#share-form .problem").textContent(), "");
  });
});
