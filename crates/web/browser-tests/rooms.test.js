// Two browsers, on an origin that is no secure context, as on a home network.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import axe from "axe-core";
import { launch, PHONE, startProxy, startRooms } from "./harness.js";
import { againstServer, Visitor } from "./visitor.js";

const onLan = (url) => url.replace("127.0.0.1", "game.test");

async function invite(host, fields = {}) {
  await host.open();
  await host.press("Play a friend");
  for (const [label, value] of Object.entries({ "Your name": "Ann", ...fields }))
    await host.field(label).fill(value);
  await host.press("Create a link");
  await host.status("Waiting for players");
  await host.page.getByRole("img", { name: "The link as a QR code" }).waitFor();
  return host.page.getByLabel("Send this link").inputValue();
}

async function join(guest, link, name = "Bo") {
  await guest.page.goto(link);
  await guest.page.locator("#room").getByLabel("Your name").fill(name);
  await guest.press("Join");
}

async function takeTurns([first, second], moves) {
  for (const [ply, column] of [...moves].entries()) {
    const mover = ply % 2 === 0 ? first : second;
    await mover.status("Your turn");
    await mover.page.keyboard.press(column);
    await mover.page
      .getByRole("status")
      .filter({ hasNotText: /Your turn|Sending/ })
      .waitFor();
  }
}

async function audit(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    [],
  );
}

describe("rooms", () => {
  let browsers;
  let server;
  let proxy;
  before(async () => {
    const start = () =>
      launch("--host-resolver-rules=MAP game.test 127.0.0.1", "--no-proxy-server");
    [server, ...browsers] = await Promise.all([startRooms(), start(), start()]);
    proxy = await startProxy(server);
  });
  after(() =>
    Promise.all([...browsers.map((browser) => browser.close()), proxy?.stop(), server.stop()]),
  );

  /** `body` gets Ann at a desk, and Bo on a phone. */
  const meet = (title, body, root = () => server.url) =>
    test(title, async () => {
      const url = onLan(root());
      const people = [
        await Visitor.arrive(browsers[0], url),
        await Visitor.arrive(browsers[1], url, PHONE),
      ];
      try {
        await body(...people);
      } finally {
        for (const person of people) await person.leave();
      }
    });

  for (const [where, root] of [
    ["directly", () => server.url],
    ["through nginx under a sub-path", () => proxy.url],
  ]) {
    meet(
      `a timed match outlasts a reload and a killed server, ${where}`,
      async (ann, bo) => {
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
        assert.deepEqual(await ann.page.locator("#room .score").allTextContents(), [
          "Games won: 1",
          "Games won: 1",
        ]);
        for (const person of [ann, bo]) {
          await person.page.waitForFunction(() =>
            localStorage["connect4.rooms"].includes('"savedGames":2'),
          );
          assert.deepEqual((await person.library()).sort(), ["4", "4455362"]);
        }
      },
      root,
    );
  }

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
      await bo.sees("No room that waits for players has this code");
      await bo
        .field("code")
        .fill((await ann.page.locator("#room-code").textContent()).toLowerCase());
      await bo.press("Find room");
      await bo.button("Join").dblclick();
      await ann.status("Place Red’s disc");
      await ann.play("4");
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
    async (ann, bo) => {
      const link = await invite(ann);
      await join(bo, link);
      await takeTurns([ann, bo], "44");
      await ann.press("Analysis");
      await ann.discs(0);
      await ann.press("Play");
      await ann.discs(2);
      const spectator = await Visitor.arrive(browsers[0], link);
      await spectator.open();
      await spectator.discs(2);
      await spectator.play("1");
      await spectator.alert("You are watching");
      await spectator.leave();
      await ann.page.route("**/actions", (route) =>
        route.fulfill({ status: 507, json: { error: "the server's disk is full" } }),
      );
      await ann.play("1");
      await ann.alert("Your move was taken back. The server's disk is full.");
      await ann.discs(2);
    },
  );

  meet(
    "a seat moves to another device by its link, and a wrong link takes none away",
    async (ann, bo) => {
      const link = await invite(ann);
      await ann.page.getByText("Move to another device").click();
      const field = ann.page.getByLabel("Your seat’s link");
      await ann.page.waitForFunction((input) => input.value !== "", await field.elementHandle());
      await bo.page.goto(await field.inputValue());
      await bo.sees("Red · you");
      assert.equal(bo.page.url(), link);
      await bo.page.goto(`${link}#seat=2.wrong`);
      await bo.alert("holds no seat");
      await bo.sees("Red · you");
      await bo.page.goto(`${bo.url}r/nothing`);
      await bo.status("No such room");
      await bo.press("Leave");
      await bo.sees("Your turn");
    },
  );

  meet("stored seats of version 1 open", async (ann) => {
    const opened = await (await fetch(`${server.url}api/v1/rooms`, { method: "POST" })).json();
    await ann.open();
    const stored = `{"version":1,"value":{"${opened.room}":{"seat":1,"token":"${opened.token}","title":"Ann against Bo","savedGames":0}}}`;
    await ann.page.evaluate((text) => localStorage.setItem("connect4.rooms", text), stored);
    await ann.press("Play a friend");
    await ann.press("Ann against Bo");
    await ann.sees("Red · you");
  });
});

againstServer((visit) => {
  visit("without rooms, the page points to `connect4 serve`", async (visitor) => {
    await visitor.open();
    await visitor.press("Play a friend");
    await visitor.sees("connect4 serve");
  });
});
