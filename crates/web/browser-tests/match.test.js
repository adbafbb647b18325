import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { BINARY, scratchFile, startServer } from "./harness.js";
import { against, againstBoth, againstServer, FRIENDS } from "./visitor.js";

const NAMES = { "Name 1": "Ann", "Name 2": "Bo" };
const connect4 = (...args) => execFileSync(BINARY, args, { encoding: "utf8" });
const jsonLines = (text) => text.trim().split("\n").map(JSON.parse);
const scores = (page) => page.locator("#players .score").allTextContents();

againstBoth((visit) => {
  visit(
    "a timed match with a swap is saved and opened, and reviewed as the command reviews it",
    async (visitor, page) => {
      await visitor.open(FRIENDS);
      const board = { Width: "5", Height: "4" };
      await visitor.setUp({ ...NAMES, ...board, "Best of": "3", Clock: "9m+3s", Swap: "1" });
      await visitor.play("1");
      await visitor.press("Swap: play Red");
      await visitor.sees("Bo chose Red. Ann’s turn.");
      await visitor.play("212121");
      await visitor.sees("Bo leads 1–0");
      await visitor.press("Next game");
      await visitor.play("3");
      await visitor.press("Stay: play Yellow");
      await visitor.play("3");
      await visitor.press("Resign");
      await visitor.sees("Ann won: Bo resigned. The match is level at 1–1.");
      const file = await visitor.save();

      await visitor.press("Games");
      await visitor.press("Delete");
      await visitor.sees("was deleted");
      await visitor.press("Close");
      await visitor.open("?pos=7");
      await visitor.openFile(file);
      await visitor.sees("The match is level at 1–1");
      assert.deepEqual(await scores(page), ["Games won: 1", "Games won: 1"]);
      assert.equal(await page.getByRole("timer").count(), 2);
      await visitor.press("Games");
      await page.getByRole("link", { name: "Game 1: Bo won" }).click();
      await visitor.closes();

      const lines = jsonLines(connect4("review", file, "--json"));
      const judged = lines.filter(({ game, ply }) => game === 1 && ply > 1);
      assert.equal(judged.length, 6);
      for (const { ply, column, verdict } of judged)
        await visitor
          .button(`Move ${ply}: ${ply % 2 ? "Red" : "Yellow"} played ${column}, ${verdict}`)
          .waitFor();
    },
  );
});

againstServer((visit) => {
  visit("a full game pauses the computer, and can still be resigned", async (visitor) => {
    const players = ["human", "greedy"];
    const rules = { rows: 6, columns: 7, connect: 4 };
    const settings = { specs: JSON.stringify(players) };
    const header = { format: "connect4-games", version: 1, ...rules, players, settings };
    const steps = [[0, 7, 0], ...Array(4996).fill([1, 7, 0]), [0, 1, 0], [4998, 2, 0]];
    const history = { steps, last: 4999, cursor: 4999, spent: 0 };
    const game = { game: 1, players, moves: "12", winner: null, end: "unfinished", history };
    const file = scratchFile("full.jsonl");
    writeFileSync(file, `${JSON.stringify(header)}\n${JSON.stringify(game)}\n`);
    await visitor.open();
    await visitor.openFile(file);
    await visitor.reaches("12");
    await visitor.play("3");
    await visitor.sees("This game is full: it holds 5000 moves at most");
    await visitor.button("Continue").waitFor();
    await visitor.press("Resign");
    await visitor.sees("resigned");
  });

  visit("a match changes who starts, and people keep their names", async (visitor, page) => {
    await visitor.open(FRIENDS);
    await visitor.press("Setup");
    await visitor.field("Best of").fill("3");
    await visitor.field("Who starts").selectOption("Player 2");
    for (const seats of ["3", "2"]) await visitor.field(/^Players/).selectOption(seats);
    await visitor.field("Line to win").fill("8");
    await visitor.press("Start");
    await visitor.sees("not 8");
    await visitor.field("Line to win").fill("2");
    await visitor.press("Start");
    await visitor.sees("Player 2’s turn");
    await visitor.play("131");
    await visitor.press("Next game");
    await visitor.sees("Player 1’s turn");
    await visitor.play("1353");
    await visitor.sees("Player 2 won the match 2–0");
    assert.deepEqual(await scores(page), ["Games won: 0", "Games won: 2"]);
    await visitor.press("Rematch");
    await visitor.play("131");
    await visitor.sees("Player 1 leads 1–0");
  });

  visit("the sizes that are played most are one click away", async (visitor, page) => {
    await visitor.open(FRIENDS);
    await visitor.press("Setup");
    await visitor.press("8×9");
    await visitor.press("Start");
    await page.waitForURL(/columns=8&rows=9/);
  });

  visit("a name stays text", async (visitor, page) => {
    await visitor.open(FRIENDS);
    await visitor.setUp({ "Name 1": "<i>A,n=n</i>", "Line to win": "1" });
    await visitor.play("1");
    await visitor.sees("<i>A,n=n</i> won after 1 move.");
    await visitor.press("Games");
    await page.getByRole("link", { name: "<i>A,n=n</i> – Player 2" }).waitFor();
  });

  visit(
    "a clock runs on in every tab of the page, and stands while the page is closed",
    async (visitor, page) => {
      await page.clock.install();
      await visitor.open(FRIENDS);
      await visitor.setUp({ ...NAMES, Clock: "10m" });
      await visitor.play("4");
      await visitor.reaches("4");
      await page.goto("about:blank");
      await page.clock.fastForward("30:00");
      await visitor.open();
      await visitor.sees("Bo’s turn");
      for (const [tab, sign] of [
        ["Analysis", "With perfect play"],
        ["Review", "The story"],
        ["Learn", "Next lesson"],
      ]) {
        await visitor.press(tab);
        await visitor.sees(sign);
        await page.clock.fastForward("03:21");
      }
      await visitor.alert("Ann won: Bo ran out of time.");
      await visitor.press("Go to the game");
      await visitor.status("Red wins");
    },
  );

  visit("a computer on a clock moves while the page is elsewhere", async (visitor, page) => {
    let letThrough;
    const gate = new Promise((resolve) => {
      letThrough = resolve;
    });
    await page.route("**/api", async (route) => {
      if (route.request().postDataJSON().op === "think") await gate;
      await route.continue();
    });
    await visitor.open();
    await visitor.setUp({ Clock: "10m" });
    await visitor.play("4");
    await visitor.press("Learn");
    await visitor.status("Learn");
    letThrough();
    await visitor.alert("It is your turn");
    await visitor.press("Go to the game");
    await visitor.discs(2);
  });

  visit(
    "quick clicks in one column all count, although the system takes them for one",
    async (visitor, page) => {
      await visitor.open(FRIENDS);
      const { x, y } = await visitor.column(4).boundingBox();
      const input = await page.context().newCDPSession(page);
      const start = Date.now() / 1000;
      for (const [index, seconds] of [0, 0.4, 0.8, 0.95, 1.35].entries()) {
        const click = {
          x: x + 9,
          y: y + 9,
          button: "left",
          clickCount: index + 1,
          timestamp: start + seconds,
        };
        for (const type of ["mousePressed", "mouseReleased"])
          await input.send("Input.dispatchMouseEvent", { type, ...click });
      }
      await visitor.play("1");
      await visitor.reaches("44441");
    },
  );

  visit("a draw is offered, declined and agreed", async (visitor) => {
    await visitor.open(`${FRIENDS}&pos=44`);
    await visitor.press("Offer a draw");
    await visitor.press("Decline");
    await visitor.press("Offer a draw");
    await visitor.press("Accept the draw");
    await visitor.sees("Drawn by agreement");
  });

  visit("a win stays a win over the level that was played", async (visitor, page) => {
    await visitor.open("?players=human,level:1&pos=121212");
    await visitor.play("1");
    await visitor.status("Red wins");
    await page.getByLabel("Level 8").click();
    await visitor.alert("Level 8 plays your next game");
    const [, game] = jsonLines(readFileSync(await visitor.save(), "utf8"));
    assert.deepEqual([game.players, game.winner], [["human", "level:1"], 1]);
    await visitor.press("New game");
    await page.waitForURL(/players=human,level:8/);
  });

  visit("after a click on a level the arrow keys are the board's", async (visitor, page) => {
    await visitor.open();
    await page.getByLabel("Level 2").click();
    await page.waitForURL(/level:2/);
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    await visitor.discs(2);
    assert.match(page.url(), /pos=4\d&players=human,level:2/);
  });

  visit("a double click or a held key is one action", async (visitor, page) => {
    await visitor.open(FRIENDS);
    await visitor.column(4).dblclick();
    await visitor.column(3).focus();
    for (let repeats = 0; repeats < 4; repeats++) await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    await visitor.play("7");
    await visitor.reaches("437");
    await visitor.button("New game").dblclick();
    await visitor.button("Bring it back").waitFor();
    await visitor.press("Setup");
    await visitor.button("Start").dblclick();
    await visitor.closes();
    await visitor.play("1");
    await visitor.reaches("1");
    assert.deepEqual(await visitor.library(), ["1", "437"]);
  });
});

against(
  "a server with a bot that always plays column 7",
  () =>
    startServer(
      `Righty=exec:node -e 'process.stdin.on("data", () => console.log(7))'`,
      "--move-time",
      "1m",
    ),
  (visit) => {
    visit(
      "undoing all of a game that the computer started loses nothing",
      async (visitor, page) => {
        await visitor.open();
        await visitor.setUp({ "Best of": "3", Height: "9" });
        const answer = async (columns, moves) => {
          for (const column of columns) {
            await visitor.reaches(moves);
            await visitor.play(column);
            moves += `${column}7`;
          }
        };
        await answer("1111", "");
        await visitor.press("Next game");
        await answer("11711", "7");
        await visitor.sees("You won the match 2–0");
        const played = visitor.position();
        for (let turn = 0; turn < 9; turn++) await page.keyboard.press("u");
        await visitor.reaches("7");
        assert.deepEqual(await scores(page), ["Games won: 2", "Games won: 0"]);
        for (let turn = 0; turn < 9; turn++) await page.keyboard.press("r");
        await visitor.reaches(played);
        await visitor.sees("You won the match 2–0");
      },
    );
  },
);
