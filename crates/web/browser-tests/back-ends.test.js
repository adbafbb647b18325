import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { scratchFile, startServer, startSite } from "./harness.js";
import { against, againstServer } from "./visitor.js";

// The service worker makes the requests, so they are intercepted for the whole context.
against("the static site", startSite, (visit) => {
  visit(
    "is playable before the solver has arrived, and recovers when it does",
    async (visitor, page) => {
      await page.context().route("**/search.wasm", (route) => route.abort());
      await visitor.open("?players=human,human");
      await visitor.play("121212");
      await visitor.press("Hint");
      await visitor.alert("could not be loaded");
      await page.context().unroute("**/search.wasm");
      await visitor.press("Try again");
      await visitor.press("Hint");
      await visitor.sees("Red wins in 1");
    },
  );

  for (const module of ["rules.wasm", "search.wasm"]) {
    visit(`a link survives a failed download of ${module}`, async (visitor, page) => {
      await page.context().route(`**/${module}`, (route) => route.abort());
      await page.goto(`${visitor.url}?pos=475445532446224367&mode=puzzles`);
      await visitor.sees("could not be loaded");
      assert.equal(visitor.position(), "475445532446224367");
      await page.context().unroute(`**/${module}`);
      await visitor.press("Try again");
      await visitor.status("to win in");
      await visitor.discs(18);
    });
  }
});

const BOT = `exec:node -e 'process.stdin.on("data", () => console.log(7))'`;

against(
  "a server with an outside bot",
  () => startServer("human", `Righty=${BOT}`),
  (visit) => {
    visit(
      "plays it, reports its illegal move, and says when the server has gone",
      async (visitor, page, server) => {
        await visitor.open();
        await visitor.sees("Righty");
        for (const moves of ["77", "7777", "777777"]) {
          await visitor.play("7");
          await visitor.reaches(moves);
        }
        assert.doesNotMatch(page.url(), /node/);
        await visitor.play("1");
        await visitor.alert(/Righty could not move.*7/);
        await server.stop();
        await visitor.press("Undo");
        await visitor.alert("does not answer");
      },
    );
  },
);

againstServer((visit) => {
  visit(
    "a click takes up a game whose server stopped in mid-thought",
    async (visitor, page, server) => {
      await visitor.open("?players=human,greedy");
      await page.route("**/api", async (route) => {
        if (route.request().postDataJSON().op === "think") await server.stop();
        await route.continue();
      });
      await visitor.play("1");
      await visitor.alert("does not answer");
      assert.doesNotMatch(await page.getByRole("status").textContent(), /thinking/);
      await page.unroute("**/api");
      await server.restart();
      await visitor.play("1");
      await visitor.reaches("14");
      await visitor.status("Red to move");
    },
  );

  visit(
    "a hint that failed can be asked again, and costs no streak",
    async (visitor, page, server) => {
      await visitor.open("?pos=475445532446224367&mode=puzzles");
      await visitor.status("to win in");
      await page.evaluate(() => {
        localStorage["connect4.puzzles"] = JSON.stringify({ version: 1, value: { streak: 4 } });
      });
      await server.stop();
      await visitor.press("Hint");
      await visitor.alert("does not answer");
      await server.restart();
      await visitor.press("Try again");
      await page.locator("#streak", { hasText: "4" }).waitFor();
      await visitor.press("Hint");
      await visitor.sees(/Try column \d/);
    },
  );

  visit("a game outlasts a restart with other flags", async (visitor, _page, server) => {
    await visitor.open();
    await visitor.setUp({ "Player 2": "human" });
    await visitor.play("445");
    await visitor.reaches("445");
    await server.restart("--seed", "7");
    await visitor.open();
    await visitor.discs(3);
    await server.restart("--columns", "9");
    const later = await visitor.inNewTab();
    await later.column(9).waitFor();
    await later.press("Bring it back");
    await later.reaches("445");
  });
});

const agent = scratchFile("agent.py");
const writeAgent = (body) =>
  writeFileSync(
    agent,
    `def inner():\n    ${body}\ndef outer():\n    return inner()\ndef agent(obs, config):\n    return outer()\n`,
  );

against(
  "a server with an agent that is being written",
  () => {
    writeAgent("return {}['<b>corner</b>']");
    return startServer("human", agent, "--move-time", "1m");
  },
  (visit) => {
    visit("shows its traceback, and runs its new code in a new game", async (visitor, page) => {
      await visitor.open();
      await visitor.play("4");
      await page.locator("#failure").waitFor();
      const lines = (await page.locator("#failure-text").innerText()).split("\n");
      for (const name of ["in agent", "in outer", "in inner", "<b>corner</b>"])
        assert.ok(
          lines.some((line) => line.includes(name)),
          name,
        );
      assert.ok(lines.length > 4);
      for (const column of [1, 7]) {
        writeAgent(`return ${column - 1}`);
        await visitor.press("New game");
        await visitor.discs(0);
        await visitor.play("4");
        await visitor.reaches(`4${column}`);
      }
    });
  },
);
