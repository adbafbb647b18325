import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { scratchFile, startRooms } from "./harness.js";
import {
  audit,
  inRooms,
  invite,
  join,
  loseAnswer,
  post,
  sitDown,
  takeTurns,
  tokenOf,
  yourGames,
} from "./meeting.js";

const hasTitle = (visitor, start) =>
  visitor.page.waitForFunction((start) => document.title.startsWith(start), start);

/** Stores a seat as version 1 of the page did. */
async function holdOldSeat(visitor, { room, token }) {
  await visitor.open();
  const stored = `{"version":1,"value":{"${room}":{"seat":1,"token":"${token}","title":"Ann against Bo","savedGames":0}}}`;
  await visitor.page.evaluate((text) => localStorage.setItem("connect4.rooms", text), stored);
}

async function ownLink(visitor) {
  await visitor.press("Move to another device");
  await visitor.page.locator("#person-link").getByRole("img", { name: "QR code" }).waitFor();
  const link = await visitor.field("Your own link").inputValue();
  await audit(visitor.page);
  await visitor.press("Close");
  return link;
}

inRooms("people", startRooms, (meet) => {
  meet(
    "a seat outlasts a server that was once started on another folder",
    async (ann, bo, { server }) => {
      await sitDown(ann, bo);
      await server.restart(scratchFile("other"));
      await ann.status("No such room");
      await bo.page.reload();
      await bo.status("No such room");
      await server.restart();
      await bo.page.reload();
      await takeTurns([ann, bo], "45");
    },
  );

  meet("a seat outlasts a lost answer to Join", async (ann, bo) => {
    const link = await invite(ann);
    await loseAnswer(bo.page, "join");
    await join(bo, link);
    await takeTurns([ann, bo], "45");
  });

  meet("a seat's link gives its seat, and takes none away", async (ann, bo, { server }) => {
    const { room, token } = await post(server, "rooms", { name: "Cy" });
    const link = `${ann.url}r/${room}`;
    await join(ann, link, "Ann");
    await ann.sees("Yellow · you");
    for (const [fragment, answer] of [
      [`1.${token}`, "You keep your own"],
      ["1.wrong", "holds no seat"],
    ]) {
      await ann.page.goto(`${link}#seat=${fragment}`);
      await ann.alert(answer);
      await ann.sees("Yellow · you");
    }
    await bo.page.goto(`${link}#seat=1.${token}.`);
    await takeTurns([bo, ann], "45");
    assert.equal(bo.page.url(), link);
    await bo.page.goto(`${bo.url}r/nothing`);
    await bo.status("No such room");
    await bo.press("Leave");
    await bo.sees("Your turn");
  });

  meet(
    "a person's link moves all their games, and the opponent's costs no seat",
    async (ann, bo, { arrive }) => {
      await sitDown(ann, bo);
      await takeTurns([ann, bo], "4545454");
      await sitDown(ann, bo);
      const [link, tablet] = [await ownLink(ann), await arrive()];
      await tablet.page.goto(link);
      await tablet.alert("This device now plays as Ann");
      assert.doesNotMatch(tablet.page.url(), /person/);
      const standings = async (visitor) => (await yourGames(visitor, 2)).map((lines) => lines[1]);
      assert.deepEqual(await standings(tablet), ["Your turn", "You won"]);
      await tablet.press("Games");
      await tablet.sees("Ann won after 7 moves");

      await bo.page.goto(link);
      await bo.button("Play as them").waitFor();
      assert.deepEqual(await standings(bo), ["Waiting for Ann", "Ann won"]);
      await bo.page.goto(link);
      await bo.press("Play as them");
      await bo.press("Show the games");
      await bo.press("Play as Bo, who has 2 rooms");
      await bo.sees("Waiting for Ann");
    },
  );

  meet(
    "Your games has every room, one's own turns first, and the title counts those",
    async (ann, _bo, { server }) => {
      await invite(ann);
      const [token, rooms] = [await tokenOf(ann), []];
      for (let number = 1; number <= 11; number++) {
        rooms.push(await post(server, "rooms", { name: `Rival ${number}` }));
        await post(server, `rooms/${rooms.at(-1).room}/join`, {}, token);
      }
      await ann.open();
      for (const { room, token } of rooms.slice(0, 3))
        await post(server, `rooms/${room}/actions`, { action: "move", column: 4, turn: 0 }, token);
      await hasTitle(ann, "(3) ");
      const standings = (await yourGames(ann, 12)).map((lines) => lines[1]);
      assert.deepEqual(standings.slice(2, 4), ["Your turn", "Waiting for Rival 11"]);
      assert.equal(standings.at(-1), "Waiting for players");
    },
  );

  meet(
    "eight windows share one stream, which outlasts the one that holds it",
    async (ann, _bo, { server }) => {
      await invite(ann);
      const streams = new Map();
      const context = ann.page.context();
      const note = (request) =>
        request.url().includes("/events") && streams.set(request, request.frame().page());
      context.on("request", note).on("requestfailed", (request) => streams.delete(request));
      const [token, tabs] = [await tokenOf(ann), []];
      for (let number = 0; number < 8; number++) {
        const opened = await post(server, "rooms");
        // Ann plays in half of them, and watches the others.
        await post(server, `rooms/${opened.room}/join`, {}, number % 2 ? token : "");
        tabs.push({ ...opened, visitor: await ann.inNewTab(`r/${opened.room}`) });
      }
      await ann.page.close();
      for (const { room, token, visitor } of tabs) {
        await post(server, `rooms/${room}/actions`, { action: "move", column: 4, turn: 0 }, token);
        await visitor.discs(1);
      }
      for (const { visitor } of tabs) await hasTitle(visitor, "(4) ");
      assert.equal([...streams.values()].filter((page) => !page.isClosed()).length, 1);
    },
  );

  meet(
    "a game reaches Games after its room has expired, and stays deleted",
    async (ann, bo, { server }) => {
      await sitDown(ann, bo);
      await takeTurns([ann, bo], "44");
      await bo.page.goto("about:blank");
      await ann.press("Resign");
      await ann.press("Yes, resign");
      await ann.status("Yellow wins");
      await server.restart(undefined, "--expire-after", "1ms");
      await ann.status("No such room");
      await server.restart();
      await bo.open();
      await bo.press("Games");
      await bo.sees("Bo won: Ann resigned");
      await bo.press("Delete");
      await bo.sees("was deleted");
      await sitDown(ann, bo);
      await takeTurns([ann, bo], "1212121");
      await bo.press("Games");
      await bo.sees("Ann won after 7 moves");
      await bo.sees(/^1 game$/);
    },
  );

  meet(
    "stored seats of version 1 go to the browser's person, also after another folder",
    async (ann, _bo, { server }) => {
      const opened = await post(server, "rooms", { name: "Ann" });
      await server.restart(scratchFile("other"));
      await holdOldSeat(ann, opened);
      await ann.open();
      await ann.page.waitForFunction(() => localStorage["connect4.seats"]?.includes("unknownTo"));
      await server.restart();
      await ann.press("Your games");
      await ann.page.getByRole("link", { name: /Ann against a free seat/ }).click();
      await ann.sees("Red · you");
    },
  );

  meet("a stored seat outlasts a backup that lacks its person", async (ann, _bo, { server }) => {
    const [opened, backup] = [await post(server, "rooms", { name: "Ann" }), scratchFile("backup")];
    mkdirSync(backup);
    execFileSync("sqlite3", [
      `${server.data}/rooms.sqlite`,
      `VACUUM INTO '${backup}/rooms.sqlite'`,
    ]);
    await holdOldSeat(ann, opened);
    for (const folder of [undefined, backup]) {
      await server.restart(folder);
      await ann.open(`r/${opened.room}`);
      await ann.sees("Red · you");
    }
    await server.restart();
  });

  meet("the opponent's link takes no stored seat", async (ann, bo, { server }) => {
    const opened = await post(server, "rooms", { name: "Ann" });
    await join(bo, `${bo.url}r/${opened.room}`);
    await bo.sees("Yellow · you");
    await holdOldSeat(ann, opened);
    await ann.page.goto("about:blank");
    await ann.page.goto(await ownLink(bo));
    await ann.button("Play as them").waitFor();
    await ann.open(`r/${opened.room}`);
    await ann.sees("Red · you");
  });

  meet("a room's game that was imported before is not doubled", async (ann, bo, { arrive }) => {
    await sitDown(ann, bo);
    await takeTurns([ann, bo], "4545454");
    const [link, tablet] = [await ownLink(ann), await arrive()];
    await ann.press("Games");
    await ann.sees("Ann won after 7 moves");
    const file = await ann.download("Export all");
    await tablet.open();
    await tablet.press("Games");
    await tablet.field("A file to import").setInputFiles(file);
    await tablet.sees("1 imported");
    await tablet.page.goto(link);
    await tablet.page.waitForFunction(() => localStorage["connect4.collected"]);
    assert.deepEqual(await tablet.library(), ["4545454"]);
  });

  meet("a browser that stores nothing says how to keep a seat", async (ann) => {
    await ann.page.addInitScript(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await invite(ann);
    await ann.alert("Move to another device");
  });

  meet(
    "the clock on the page gets back the time of a stopped server",
    async (ann, bo, { server }) => {
      await sitDown(ann, bo, { Clock: "4s" });
      await takeTurns([ann], "4");
      server.signal("SIGSTOP");
      await setTimeout(4500);
      const clock = ann.page.getByRole("timer").nth(1);
      await clock.getByText("0:00.0").waitFor();
      server.signal("SIGCONT");
      await clock.getByText(/0:0[1-3]/).waitFor();
    },
  );

  meet("an offer among three says whose answer is missing", async (ann, bo, { server }) => {
    const { room, token } = await post(server, "rooms", { name: "Cy", seats: 3 });
    await join(ann, `${ann.url}r/${room}`, "Ann");
    await ann.sees(/ · you$/);
    await join(bo, `${ann.url}r/${room}`);
    await bo.sees(/ · you$/);
    await post(server, `rooms/${room}/actions`, { action: "offer-draw" }, token);
    await ann.press("Accept the draw");
    await ann.sees("The offer is waiting for Bo.");
  });
});
