import assert from "node:assert/strict";
import { againstServer } from "./visitor.js";

const mirrored = (moves) => [...moves].map((column) => 8 - column).join("");

/** Leaves the person to move, with four discs on the board. */
async function beginGame(visitor) {
  await visitor.open("?players=human,level:2");
  for (const [column, discs] of [
    ["1", 2],
    ["2", 4],
  ]) {
    await visitor.play(column);
    await visitor.discs(discs);
    await visitor.sees("Your turn");
  }
  await visitor.page.waitForURL(/pos=\d{4}/);
  await visitor.sees("This game is rated");
  return visitor.position();
}

async function isRatedOnResigning(visitor) {
  await visitor.press("Resign");
  await visitor.sees("How it ended");
  return Boolean((await visitor.stored("progress")).games);
}

/** Looks at `link` in another tab, until it shows `sign`. */
async function lookElsewhere(visitor, link, sign) {
  await (await visitor.inNewTab(link)).sees(sign);
}

async function agree(visitor, sign) {
  await visitor.sees("that game will not be rated");
  await visitor.press("Open it anyway");
  await visitor.sees(sign);
  await visitor.press("Play");
}

/** Each way to get help, and the reason that the page gives for it. */
const WAYS = {
  "Threats, even for a moment": [
    "Threats was on",
    async ({ page }) => {
      await page.getByLabel("Threats", { exact: true }).check();
      await page.getByLabel("Threats", { exact: true }).uncheck();
    },
  ],
  "a review by way of Learn": [
    "reviewed",
    async (visitor) => {
      await visitor.press("Learn");
      await visitor.press("Review");
      await agree(visitor, "The story");
    },
  ],
  "a review from the list of games": [
    "reviewed",
    async (visitor) => {
      await visitor.press("Games");
      await visitor.page.locator("#library").getByRole("button", { name: "Review" }).click();
      await agree(visitor, "The story");
    },
  ],
  "an edited address and the back button": [
    "in the analysis",
    async (visitor, moves) => {
      await visitor.open(`?mode=analysis&pos=${moves}`);
      await visitor.alert("no longer rated");
      await visitor.page.goBack();
    },
  ],
  "the editor": [
    "in the analysis",
    async (visitor, moves) => {
      await visitor.press("Learn");
      await visitor.press("Analysis");
      await visitor.press("Edit board");
      for (const [ply, column] of [...moves].entries()) {
        await visitor.press(["Red", "Yellow"][ply % 2]);
        await visitor.column(column).press("Enter");
        await visitor.discs(ply + 1);
      }
      await visitor.press("Analyse");
      await visitor.alert("no longer rated");
      await visitor.press("Play");
    },
  ],
  "the mirror image, a move ahead, in another tab": [
    "in the analysis",
    (visitor, moves) =>
      lookElsewhere(visitor, `?mode=analysis&pos=${mirrored(moves)}4`, "Each column"),
  ],
  "the review of a longer game through its position": [
    "reviewed",
    (visitor, moves) => lookElsewhere(visitor, `?mode=review&pos=${moves}7766`, "The story"),
  ],
  "a hint in a copy": [
    "a hint was given",
    async (visitor, moves) => {
      const other = await visitor.inNewTab(`?players=human,human&pos=${moves}`);
      await other.press("Hint");
    },
  ],
  "the computer's move in a copy": [
    "the computer played its position",
    async (visitor, moves) => {
      await (await visitor.inNewTab(`?players=level:3,human&pos=${moves}`)).discs(5);
    },
  ],
  "its position as a puzzle": [
    "opened as a puzzle",
    (visitor, moves) => visitor.inNewTab(`?mode=puzzles&topic=fork&goal=defend&pos=${moves}`),
  ],
};

againstServer((visit) => {
  for (const [way, [reason, getHelp]] of Object.entries(WAYS))
    visit(`a game is not rated after ${way}`, async (visitor, page) => {
      await getHelp(visitor, await beginGame(visitor));
      await visitor.sees(new RegExp(`This game is not rated: .*${reason}`));
      await page.reload();
      assert.equal(await isRatedOnResigning(visitor), false);
    });

  visit("a game stays rated if one stays, or studies other games", async (visitor, page) => {
    const moves = await beginGame(visitor);
    for (const tab of ["Analysis", "Review"]) {
      await visitor.press(tab);
      await visitor.press("Stay");
    }
    await lookElsewhere(visitor, "?mode=review&pos=4455443", "The story");
    await visitor.press("Learn");
    await visitor.press("Analysis");
    await visitor.sees("Each column");
    await visitor.press("Play");
    await visitor.reaches(moves);
    await page.reload();
    assert.equal(await isRatedOnResigning(visitor), true);
  });

  for (const [what, link, prepare] of [
    ["a hint for the first move", "?players=human,level:2", (visitor) => visitor.press("Hint")],
    [
      "Threats on from the start",
      "?players=human,level:2",
      ({ page }) => page.getByLabel("Threats", { exact: true }).check(),
    ],
    ["an opening that a link chose for the computer", "?players=level:2,human&pos=1", () => {}],
  ])
    visit(`a game with ${what} is not rated`, async (visitor) => {
      await visitor.open(link);
      await prepare(visitor);
      await visitor.play("4");
      await visitor.discs(link.includes("pos") ? 3 : 2);
      assert.equal(await isRatedOnResigning(visitor), false);
    });

  visit("a game that the computer opens is rated", async (visitor) => {
    await visitor.open("?players=level:2,human");
    await visitor.discs(1);
    await visitor.sees("Your turn");
    await visitor.play("4");
    await visitor.discs(3);
    assert.equal(await isRatedOnResigning(visitor), true);
  });

  visit("a game that version 1 was going to rate still is", async (visitor, page) => {
    await beginGame(visitor);
    const id = new URL(page.url()).searchParams.get("game");
    await page.evaluate(() => localStorage.removeItem("connect4.attempts"));
    await visitor.store("progress", { unaided: [`${id}:0`] });
    await page.reload();
    assert.equal(await isRatedOnResigning(visitor), true);
  });
});
