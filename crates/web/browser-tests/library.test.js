import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { BINARY, scratchFile } from "./harness.js";
import { winningColumns } from "./oracle.js";
import { againstBoth, againstServer, FRIENDS } from "./visitor.js";

const sample = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url)));

async function playGames(visitor, ...games) {
  await visitor.open(FRIENDS);
  for (const [index, moves] of games.entries()) {
    if (index > 0) await visitor.press("New game");
    await visitor.play(moves);
    await visitor.reaches(moves);
  }
}

againstBoth((visit) => {
  visit(
    "games are kept, opened, deleted with undo, exported and imported",
    async (visitor, page) => {
      await playGames(visitor, "1212121", "45");
      await visitor.press("Games");
      await visitor.sees("Unfinished after 2 moves");
      const file = await visitor.download("Export all");
      await visitor.button("Delete").first().click();
      await visitor.sees(/^1 game$/);
      await page.locator("dialog[open]").getByRole("button", { name: "Undo" }).click();
      await visitor.sees(/^2 games$/);
      await visitor.button("Delete").last().click();
      await visitor.sees(/^1 game$/);
      await visitor.field("A file to import").setInputFiles(file);
      await visitor.sees("1 imported. 1 was here already.");
      await page.getByRole("link", { name: /Player 1 won after 7 moves/ }).click();
      await visitor.status("Red wins");
    },
  );

  visit("what version 1 stored is in the library", async (visitor, page) => {
    await page.addInitScript((stored) => {
      if (localStorage.length > 0) return;
      for (const [name, item] of Object.entries(stored))
        localStorage[`connect4.${name}`] = JSON.stringify(item);
    }, sample("stored-v1.json"));
    await visitor.open();
    await visitor.status("Black to move");
    await visitor.sees("Game 2, best of 3");
    await visitor.press("Redo");
    await visitor.reaches("4453");
    await visitor.open("?mode=puzzles");
    await page.locator("#solved", { hasText: "12" }).waitFor();
    assert.deepEqual(await visitor.library(), ["1212121", "4453"]);
  });
});

againstServer((visit) => {
  visit("the library and the analyses of version 1 still open", async (visitor, page) => {
    await visitor.open();
    await page.evaluate(async ({ matches, analysis }) => {
      await (await import("./js/library.js")).keep(matches);
      localStorage["connect4.analysis"] = JSON.stringify(analysis);
    }, sample("library-v1.json"));
    await visitor.press("Games");
    await visitor.sees(/best of 3 · 5m\+3s · swap after 1 · 1 variation/);
    await page.getByRole("link", { name: "Game 2: Unfinished" }).click();
    await visitor.sees("Game 2, best of 3");
    await visitor.open("?mode=analysis&pos=445");
    await visitor.button("Variation from move 3: 3").waitFor();
  });

  visit("no link in another tab touches the game", async (visitor, page) => {
    await playGames(visitor, "123456");
    for (const query of ["?pos=44&mode=analysis", "?pos=4444444", "?pos=55"])
      await visitor.inNewTab(query);
    await (await visitor.inNewTab()).reaches("123456");
    await page.reload();
    await visitor.discs(6);
    assert.deepEqual(await visitor.library(), ["123456"]);
  });

  visit(
    "two tabs on one game follow each other, and a reload undoes nothing",
    async (visitor, page) => {
      await playGames(visitor, "12");
      const other = await visitor.inNewTab();
      await other.play("34");
      await visitor.reaches("1234");
      await visitor.play("5");
      await other.reaches("12345");
      await other.press("New game");
      await other.play("7");
      await other.reaches("7");
      await page.reload();
      await visitor.discs(5);
      assert.deepEqual(await visitor.library(), ["7", "12345"]);
    },
  );

  visit("a tab that missed a move cannot overwrite it", async (visitor, page) => {
    await page.addInitScript(() => {
      BroadcastChannel.prototype.addEventListener = () => {};
    });
    await playGames(visitor, "12");
    const other = await visitor.inNewTab();
    await other.play("3");
    await other.reaches("123");
    await visitor.play("7");
    await visitor.alert("another tab");
    await visitor.reaches("123");
  });

  visit("a streak stands when another tab asks for the next puzzle", async (visitor) => {
    await visitor.open("?mode=puzzles");
    await visitor.status("to win in");
    const other = await visitor.inNewTab("?mode=puzzles");
    await other.page.getByLabel("Win in 2").check();
    for (const left of [2, 1]) {
      await other.status(`to win in ${left}`);
      const moves = await other.page.evaluate(() => history.state.state.puzzle.moves.join(""));
      await other.play(winningColumns(moves, left)[0]);
    }
    await other.sees("streak of 1");
    await visitor.press("Next puzzle");
    await visitor.status("to win in 2");
    await other.page.reload();
    await other.page.locator("#streak", { hasText: "1" }).waitFor();
  });

  visit(
    "trying again, playing from here and opening each leave the earlier game",
    async (visitor) => {
      await playGames(visitor, "1212121");
      await visitor.press("Review game");
      await visitor.sees("Yellow misses a block");
      await visitor.press("End");
      await visitor.discs(7);
      await visitor.button("Try again from here").dblclick();
      await visitor.reaches("121212");
      await visitor.play("3");
      await visitor.press("Analysis");
      await visitor.play("4");
      await visitor.press("Play from here");
      await visitor.play("5");
      await visitor.reaches("121212345");
      await visitor.paste("77");
      await visitor.reaches("77");
      await visitor.play("6");
      await visitor.reaches("776");
      assert.deepEqual(await visitor.library(), ["776", "121212345", "1212123", "1212121"]);
    },
  );

  const FAILURES = {
    blocked: () => {
      for (const name of ["localStorage", "indexedDB"])
        Object.defineProperty(window, name, {
          get() {
            throw new DOMException("denied", "SecurityError");
          },
        });
    },
    full: () => {
      IDBObjectStore.prototype.put = Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    },
  };
  for (const [failure, script] of Object.entries(FAILURES)) {
    visit(
      `storage that is ${failure} is said once, and the games last for the visit`,
      async (visitor, page) => {
        await page.addInitScript(script);
        await playGames(visitor, "12");
        await visitor.alert("full or blocked");
        await visitor.press("Dismiss");
        await visitor.press("New game");
        await visitor.play("34");
        await visitor.reaches("34");
        assert.deepEqual(await visitor.library(), ["34", "12"]);
        assert.equal(await page.locator("#warning").textContent(), "");
      },
    );
  }

  visit(
    "a large results file is listed in order, filtered, and imported whole",
    async (visitor, page) => {
      const file = scratchFile("games.jsonl");
      const run = ["tournament", "Ann=random", "Bo=random", "--games", "2000", "--seed", "1"];
      execFileSync(BINARY, [...run, "--out", file], { stdio: "ignore" });
      const [header, ...lines] = readFileSync(file, "utf8").trim().split("\n");
      const padding = `# ${"-".repeat(500)}`;
      const text = [header, ...lines.toReversed().flatMap((line) => [line, padding]), ""].join(
        "\n",
      );
      assert.ok(text.length > 1_300_000);
      const large = { name: "games.jsonl", mimeType: "text/plain", buffer: Buffer.from(text) };
      const games = lines.map(JSON.parse);
      const lost = games.filter(({ players, winner }) => players[winner - 1] === "Bo");

      await visitor.open();
      await visitor.openFile(large);
      await visitor.sees("2000 games");
      const links = page.locator("#game-choices a");
      assert.match(await links.first().innerText(), /^Game 1: Ann – Bo\s+(Ann|Bo) won/);
      await visitor.field("Result").selectOption("Lost by Ann");
      await visitor.sees(`${lost.length} of 2000 games`);
      await links.first().click();
      await visitor.reaches(lost.toSorted((a, b) => a.game - b.game)[0].moves);

      await visitor.press("Games");
      await visitor.field("A file to import").setInputFiles(large);
      await visitor.sees(/^2000 games$/);
      assert.ok((await page.locator("#library li").count()) < 100);
    },
  );
});

againstServer((visit) => {
  visit("reviewing an old game leaves the one in Play", async (visitor, page) => {
    await playGames(visitor, "1212121", "45");
    await visitor.press("Games");
    await page.locator("#library").getByRole("button", { name: "Review" }).last().click();
    await visitor.sees("Yellow misses a block");
    await visitor.press("Analysis");
    await visitor.press("Review");
    await visitor.sees("Yellow misses a block");
    await visitor.press("Play");
    await visitor.reaches("45");
  });

  visit(
    "the plain address finds the unfinished game, whatever was done since",
    async (visitor, page) => {
      const file = scratchFile("games.jsonl");
      execFileSync(BINARY, ["tournament", "random", "greedy", "--games", "2", "--out", file], {
        stdio: "ignore",
      });
      await playGames(visitor, "45", "1212121");
      await visitor.openFile(file);
      await page.getByRole("link", { name: /^Game 1/ }).click();
      await visitor.closes();
      const played = visitor.position();
      await visitor.press("Undo");
      await visitor.reaches(played.slice(0, -1));
      await (await visitor.inNewTab()).reaches("45");
      await visitor.press("Continue");
      await visitor.alert("in a copy");
      await (await visitor.inNewTab()).reaches("45");
    },
  );

  visit(
    "an import doubles no game that has gone on, on either side, and can be undone",
    async (visitor, page) => {
      const inDialog = (name) =>
        page.locator("dialog[open]").getByRole("button", { name, exact: true });
      const exportAll = async () => {
        await visitor.press("Games");
        const file = await visitor.download("Export all");
        await visitor.press("Close");
        return file;
      };
      await playGames(visitor, "1212121", "45");
      const earlier = await exportAll();
      await visitor.press("Undo");
      await visitor.play("67");
      await visitor.reaches("467");
      const later = await exportAll();
      await visitor.press("Games");
      await visitor.field("A file to import").setInputFiles(earlier);
      await visitor.sees("0 imported. 2 were here already.");

      await inDialog("Select all").click();
      await inDialog("Delete selected").click();
      await visitor.sees("2 games were deleted.");
      await visitor.field("A file to import").setInputFiles(earlier);
      await visitor.sees("2 imported.");
      await visitor.field("A file to import").setInputFiles(later);
      await visitor.sees("0 imported. 1 brought up to date. 1 was here already.");
      await visitor.sees("Unfinished after 3 moves");
      for (const sign of [
        "Unfinished after 2 moves",
        "Every game that you play is kept here",
        "They are back.",
      ]) {
        await inDialog("Undo").dispatchEvent("click");
        await visitor.sees(sign);
      }
      await visitor.field("Result").selectOption("Unfinished");
      await inDialog("Select all").click();
      await inDialog("Delete selected").click();
      await visitor.sees("was deleted");
      await visitor.press("Close");
      assert.deepEqual(await visitor.library(), ["1212121"]);
    },
  );
});
