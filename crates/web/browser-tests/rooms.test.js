import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { test } from "node:test";
import { PHONE, startProxy, startRooms } from "./harness.js";
import { audit, inRooms, invite, join, sitDown, takeTurns } from "./meeting.js";
import { againstServer } from "./visitor.js";

async function startBehindProxy(...args) {
  const server = await startRooms("--trust-proxy", ...args);
  const proxy = await startProxy(server);
  return Object.assign(server, {
    publicUrl: proxy.url,
    close: () => Promise.all([proxy.stop(), server.stop()]),
  });
}

for (const [where, start] of [
  ["reached directly", startRooms],
  ["behind nginx under a sub-path", startBehindProxy],
]) {
  inRooms(`a server ${where}`, start, (meet) => {
    meet("a timed match outlasts a reload and a killed server", async (ann, bo, { server }) => {
      const link = await invite(ann, { Clock: "5m+3s" });
      assert.equal(await ann.page.evaluate(() => isSecureContext), false);
      assert.ok(link.startsWith(`${ann.url}r/`), link);
      await join(bo, link, "<b>Bo</b>");
      await ann.sees("Yellow · online");
      await takeTurns([ann, bo], "44");
      await bo.page.reload();
      await bo.discs(2);
      await server.stop();
      await ann.sees("The connection is lost");
      await ann.play("5");
      await ann.discs(3);
      await server.start();
      await takeTurns([bo, ann], "5362");
      await bo.sees(/^Ann won after 7 moves/);
      await bo.press("Review game");
      await bo.sees("Move 4 of 7: Yellow allows a fork");
      await ann.press("Rematch");
      await bo.press("Go to the room");
      await bo.press("Accept the rematch");
      await bo.status("Your turn");
      assert.match(await bo.page.title(), /Your turn/);
      await bo.play("4", "tap");
      await ann.discs(1);
      await ann.press("Resign");
      await ann.press("Yes, resign");
      await bo.status("You win");
      await ann.sees("<b>Bo</b> won: Ann resigned");
      assert.deepEqual(await ann.page.locator("#players .score").allTextContents(), [
        "Games won: 1",
        "Games won: 1",
      ]);
      for (const person of [ann, bo]) {
        await person.press("Games");
        await person.sees(/^2 games$/);
        const links = await person.page
          .locator("#library a")
          .evaluateAll((all) => all.map((link) => link.href));
        const room = new URL(person.page.url()).pathname.split("/r/")[1];
        assert.ok(
          room && links.length > 0 && links.every((link) => !link.includes(room)),
          String(links),
        );
        await person.press("Close");
        assert.deepEqual((await person.library()).sort(), ["4", "4455362"]);
      }
    });

    meet("a room's link works with whatever a chat adds to it", async (ann, bo) => {
      const link = await invite(ann);
      for (const sent of [`${link}/`, `${link}.`, `${link}/.`, `${link}),`]) {
        await bo.page.goto(sent);
        await bo.button("Join").waitFor();
        await bo.page.waitForURL(link);
      }
    });
  });
}

test("the manual's nginx carries a thousand streams", async (context) => {
  const server = await startBehindProxy("--rate-limit", "off", "--max-spectators", "1000");
  const requests = [];
  context.after(() => requests.map((request) => request.destroy()) && server.close());
  const { room } = await (await fetch(`${server.url}api/v1/rooms`, { method: "POST" })).json();
  for (let count = 0; count < 1000; count++) {
    const { statusCode } = await new Promise((resolve, reject) => {
      requests.push(
        get(`${server.publicUrl}api/v1/rooms/${room}/events`, resolve).on("error", reject),
      );
    });
    assert.equal(statusCode, 200, `stream ${count + 1}`);
  }
});

const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };
const boxOf = (page, selector) => page.locator(selector).first().boundingBox();
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

inRooms(
  "rooms",
  () => startRooms("--away-time", "1s"),
  (meet) => {
    meet(
      "a code finds the room, and offers, reactions and the swap reach the other side",
      async (ann, bo) => {
        await invite(ann, { "Swap after discs": "1" });
        await audit(ann.page);
        await bo.open();
        await bo.press("Play a friend");
        await audit(bo.page);
        await bo.field("code").fill("aaaa-bbbb");
        await bo.press("Find room");
        await bo.sees("No room or tournament has this code");
        await bo
          .field("code")
          .fill((await ann.page.locator("#room-code").textContent()).toLowerCase());
        await bo.press("Find room");
        await bo.sees(
          "There is a swap: Ann places the first disc and the other player then chooses a colour.",
        );
        await bo.button("Join").dblclick();
        await ann.status("Place Red’s disc");
        await ann.play("4");
        await bo.sees("Swap to take over Red’s discs, or stay with Yellow. Yellow moves next.");
        await bo.press("Swap: play Red");
        await takeTurns([ann, bo], "3");
        await ann.press("Ask to undo");
        await bo.press("Accept the undo");
        await ann.discs(1);
        await bo.press("Good move!");
        await ann.alert("Player 2: Good move!");
        await ann.press("Offer a draw");
        await bo.sees("Ann offers a draw");
        await audit(bo.page);
        await bo.press("Decline");
        await ann.alert("Your offer was declined");
      },
    );

    meet(
      "a live game gets no analysis, a spectator no move, and a refused move is taken back",
      async (ann, bo, { arrive }) => {
        const link = await invite(ann);
        await join(bo, link);
        await takeTurns([ann, bo], "44");
        await ann.press("Analysis");
        await ann.discs(0);
        await ann.press("Play");
        await ann.discs(2);
        const spectator = await arrive();
        await spectator.page.goto(link);
        await spectator.discs(2);
        await spectator.play("1");
        await spectator.alert("You are watching");
        await ann.page.route("**/actions?*", (route) =>
          route.fulfill({ status: 507, json: { error: "full", code: "disk-full" } }),
        );
        await ann.play("1");
        await ann.alert("Your move was taken back. The server’s disk is full.");
        await ann.discs(2);
      },
    );

    meet(
      "the code field takes a link, and a full room's code says that it is full",
      async (ann, bo, { arrive }) => {
        const link = await invite(ann);
        const code = await ann.page.locator("#room-code").textContent();
        const find = async (visitor, text) => {
          await visitor.open();
          await visitor.press("Play a friend");
          await visitor.field("code").fill(text);
          await visitor.press("Find room");
        };
        await find(bo, `Come and play: ${link}.`);
        await bo.press("Join");
        await ann.status("Your turn");
        const late = await arrive();
        await find(late, code);
        await late.alert("This room is full");
        await ann.play("4");
        await late.discs(1);
      },
    );

    meet("the invitation's name field keeps what is typed and pasted", async (ann, bo) => {
      await bo.page.goto(await invite(ann));
      const field = bo.page.locator("#room-join").getByLabel("Your name");
      await field.tap();
      await field.pressSequentially("2019 nu");
      await bo.page.keyboard.press("Control+a");
      await bo.page.keyboard.press("Control+c");
      await bo.page.keyboard.press("End");
      await bo.page.keyboard.press("Control+v");
      await bo.press("Join");
      await ann.sees("2019 nu2019 nu");
    });

    meet("an offer outlasts one's own move, and can be withdrawn", async (ann, bo) => {
      await sitDown(ann, bo);
      await ann.press("Offer a draw");
      await takeTurns([ann], "4");
      await bo.discs(1);
      await bo.button("Accept the draw").waitFor();
      await ann.press("Withdraw the offer");
      await bo.alert("Ann has withdrawn the offer");
    });

    meet("every room has a way out", async (ann, bo) => {
      await invite(ann);
      await ann.press("Abort the game");
      await ann.status("Game aborted");
      for (const [fields, wayOut, outcome] of [
        [{}, "Abort the game", "Aborted after 3 moves"],
        [{ Clock: "1h" }, "Claim the win", "Ann won: Bo left the game"],
      ]) {
        await sitDown(ann, bo, fields);
        await takeTurns([ann, bo], "444");
        assert.equal(await ann.button(wayOut).count(), 0);
        await bo.page.goto("about:blank");
        await ann.sees("Bo is away");
        await ann.press(wayOut);
        await ann.sees(outcome);
        await bo.open();
        await bo.press("Games");
        await bo.sees(outcome);
      }
    });

    meet(
      "a room's game is saved with its names and its end, also while it is live",
      async (ann, bo) => {
        await sitDown(ann, bo);
        await takeTurns([ann, bo], "44");
        const saved = async () => {
          const { players, moves, end } = JSON.parse(
            readFileSync(await ann.save(), "utf8").split("\n")[1],
          );
          await ann.closes();
          return [...players, moves, end];
        };
        await ann.discs(2);
        assert.deepEqual(await saved(), ["Ann", "Bo", "44", "unfinished"]);
        await bo.press("Resign");
        await bo.press("Yes, resign");
        await ann.status("You win");
        assert.deepEqual(await saved(), ["Ann", "Bo", "44", "resign"]);
      },
    );

    meet(
      "opening an old game says that it leaves the room, and playing on changes no result",
      async (ann, bo) => {
        await sitDown(ann, bo);
        await takeTurns([ann, bo], "4545454");
        await ann.press("Rematch");
        await bo.press("Accept the rematch");
        await ann.sees("Waiting for Bo");
        await ann.press("Games");
        await ann.page.getByRole("link", { name: /Ann won after 7 moves/ }).click();
        await ann.alert("You have left the room. Your seat is kept");
        await ann.closes();
        await ann.press("Undo");
        await ann.discs(6);
        await ann.play("15");
        await ann.status("Yellow wins");
        assert.deepEqual(await ann.library(), ["45454515", "4545454"]);
        await ann.press("Your games");
        await ann.page.getByRole("link", { name: /Ann against Bo/ }).click();
        await ann.sees("Waiting for Bo");
      },
    );

    meet("nothing is covered or cut off on a small phone", async (_ann, bo, { arrive }) => {
      const [small, name] = [await arrive(SMALL_PHONE), "Wolfeschlegelsteinhausen von Bergerdorff"];
      const { page } = small;
      await small.open();
      await small.setUp({ Players: "4", "Player 2": "human", "Name 1": name, Clock: "10h" });
      await page.getByRole("timer").nth(3).waitFor();
      const faces = () =>
        page
          .locator("#clocks b")
          .evaluateAll((all) =>
            all.map(
              (face) =>
                face.getBoundingClientRect().right <=
                face.parentElement.getBoundingClientRect().right,
            ),
          );
      assert.deepEqual(await faces(), [true, true, true, true]);
      assert.ok(!overlap(await boxOf(page, "#caption"), await boxOf(page, "#clocks")));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

      await sitDown(small, bo, { "Your name": name, Clock: "5m" });
      await takeTurns([small, bo], "4545454");
      assert.deepEqual(await faces(), [true, true]);
      await bo.press("Good game!");
      await small.alert("Bo: Good game!");
      const reaction = await boxOf(page, "#reaction span");
      for (const part of ["#caption", "#clocks", "#next-steps", ".discs"])
        assert.ok(!overlap(reaction, await boxOf(page, part)), part);
    });
  },
);

againstServer((visit) => {
  visit("without rooms, the page points to `connect4 serve`", async (visitor) => {
    await visitor.open();
    await visitor.press("Play a friend");
    await visitor.sees("connect4 serve");
  });
});
