// Two browsers and a server, on an origin that is no secure context, as on a home network.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import axe from "axe-core";
import { launch, PHONE } from "./harness.js";
import { Visitor } from "./visitor.js";

const onLan = (url) => url.replace("127.0.0.1", "game.test");

export const post = async (server, path, body = {}, token = "") => {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  return (
    await fetch(`${server.url}api/v1/${path}`, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    })
  ).json();
};

export const tokenOf = (visitor) =>
  visitor.page.evaluate(() => JSON.parse(localStorage["connect4.people"]).value.known[0].token);

export async function invite(host, fields = {}) {
  await host.open();
  await host.press("Play a friend");
  for (const [label, value] of Object.entries({ "Your name": "Ann", ...fields }))
    await host.field(label).fill(value);
  await host.press("Create a link");
  await host.status("Waiting for players");
  await host.page.getByRole("img", { name: "The link as a QR code" }).waitFor();
  return host.page.getByLabel("Send this link").inputValue();
}

export async function join(guest, link, name = "Bo") {
  await guest.page.goto(link);
  await guest.page.locator("#room-join").getByLabel("Your name").fill(name);
  await guest.press("Join");
}

export async function takeTurns([first, second], moves) {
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

export async function audit(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    [],
  );
}

/** Opens a room and fills it. */
export async function sitDown(host, guest, fields) {
  const link = await invite(host, fields);
  await join(guest, link);
  await guest.sees(/ · you$/);
  return link;
}

/** The next request to `path` reaches the server, and its answer is lost. */
export const loseAnswer = (page, path) =>
  page.route(
    new RegExp(`/${path}(\\?|$)`),
    async (route) => {
      await route.fetch({ url: route.request().url().replace("game.test", "127.0.0.1") });
      await route.abort();
    },
    { times: 1 },
  );

/** The rows of Your games, each as its lines. */
export async function yourGames(visitor, count) {
  await visitor.press("Your games");
  await visitor.page.waitForFunction(
    (count) => document.querySelectorAll("#own-rooms a").length === count,
    count,
  );
  const rows = await visitor.page.locator("#own-rooms a").allInnerTexts();
  await visitor.press("Close");
  return rows.map((row) => row.split("\n"));
}

/** `define` gets a function like `test`, whose body gets Ann at a desk, Bo on a phone, and the server. */
export function inRooms(name, start, define) {
  describe(name, () => {
    let browsers;
    let server;
    before(async () => {
      const open = () =>
        launch("--host-resolver-rules=MAP game.test 127.0.0.1", "--no-proxy-server");
      [server, ...browsers] = await Promise.all([start(), open(), open()]);
    });
    after(() =>
      Promise.all([...browsers.map((browser) => browser.close()), (server.close ?? server.stop)()]),
    );
    define((title, body) =>
      test(title, async () => {
        const people = [];
        const arrive = async (device) => {
          const browser = browsers[people.length % 2];
          people.push(await Visitor.arrive(browser, onLan(server.publicUrl ?? server.url), device));
          return people.at(-1);
        };
        try {
          await body(await arrive(), await arrive(PHONE), { server, arrive });
        } finally {
          for (const person of people) await person.leave();
        }
      }));
  });
}
