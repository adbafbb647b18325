// Sets up tournaments and their players, in the page or through the API.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { BINARY, scratchFile } from "./harness.js";
import { post } from "./meeting.js";

export const PROJECTOR = { viewport: { width: 1920, height: 1080 } };
export const OLD_PROJECTOR = { viewport: { width: 1024, height: 768 } };
export const MARKUP = "<img src=x onerror=alert(1)><b>Eve</b>";

export const get = async (server, path) => (await fetch(`${server.url}api/v1/${path}`)).json();

/** The first answer of `look` that is not false. */
export async function until(look) {
  for (const start = Date.now(); Date.now() - start < 60_000; await setTimeout(100)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`it never came true: ${look}`);
}

/** A tournament whose organiser and players have no page. */
export async function gather(server, wish, names = []) {
  const organiser = await post(server, "people");
  const opened = await post(
    server,
    "tournaments",
    { name: "Club night", ...wish },
    organiser.token,
  );
  assert.ok(opened.tournament, opened.error);
  const club = handleOf(server, opened.tournament, organiser.token);
  for (const name of names) await club.enter(name);
  return club;
}

export function handleOf(server, id, token) {
  const path = `tournaments/${id}`;
  const club = {
    id,
    token,
    tokens: new Map(),
    state: () => get(server, path),
    async act(body) {
      const state = await post(server, `${path}/actions`, body, token);
      assert.equal(state.error, undefined);
      return state;
    },
    async enter(name, bot = false) {
      const made = await post(server, "people", { name, bot });
      assert.equal((await post(server, `${path}/join`, {}, made.token)).error, undefined);
      club.tokens.set(made.person, made.token);
      return made;
    },
    live: async () => (await club.state()).pairings.filter(({ points }) => points === null),
    /** Gives each pairing under way to its first player. */
    async settleRound() {
      const live = await until(async () => (await club.live()).length > 0 && club.live());
      for (const { room } of live) await club.act({ action: "set-result", room, points: [2, 0] });
    },
    /** Plays `moves` in a pairing of two players who have no page. */
    async play({ room, people }, moves) {
      for (const column of moves) {
        const { to_move, turn } = await get(server, `rooms/${room}`);
        const move = { action: "move", column: Number(column), turn };
        await post(server, `rooms/${room}/actions`, move, club.tokens.get(people[to_move - 1]));
      }
    },
  };
  return club;
}

/** Gives the link under the QR code. */
export async function organise(visitor, name, format) {
  await visitor.press("Club");
  await visitor.press("New tournament");
  await visitor.field("Its name").waitFor();
  await visitor.page.keyboard.type(name);
  if (format) await visitor.field(format).check();
  await visitor.press("Create");
  await visitor.page.getByRole("img", { name: "The link as a QR code" }).waitFor();
  return visitor.page.getByLabel("The tournament’s link").inputValue();
}

export async function signUp(visitor, link, name) {
  await visitor.page.goto(link);
  await visitor.page.locator("#tournament-join").getByLabel("Your name").fill(name);
  await visitor.press("Join");
  await visitor.page
    .locator("#own-place")
    .getByText(/^You are/)
    .first()
    .waitFor({ state: "attached" });
}

/** Plays whatever game opens, from the column `first` rightwards, until `isDone`. It presses nothing else. */
export async function playAlong({ page }, first, isDone) {
  while (!isDone()) {
    const column = await page.evaluate((first) => {
      if (document.querySelector("#status").textContent !== "Your turn") return null;
      const all = [...document.querySelectorAll(".columns button")];
      const free = [...all.slice(first - 1), ...all].find((one) => !one.ariaLabel.includes("full"));
      const { x, y, width, height } = free.getBoundingClientRect();
      return width > 0 && [x + width / 2, y + height / 2];
    }, first);
    if (column) await page.touchscreen.tap(...column);
    await setTimeout(200);
  }
}

/** `connect4 join`, with a built-in player. */
export function startBot(link, ...args) {
  const child = spawn(
    BINARY,
    ["join", link, "greedy", "--identity", scratchFile("identity"), ...args],
    {
      stdio: ["ignore", "ignore", "inherit"],
    },
  );
  const ended = once(child, "exit");
  return { ended, stop: () => child.kill("SIGKILL") && ended };
}

export async function assertFits(page) {
  const { scrollWidth, clientWidth } = await page.evaluate(() => {
    const { scrollWidth, clientWidth } = document.documentElement;
    return { scrollWidth, clientWidth };
  });
  assert.deepEqual([scrollWidth, clientWidth], Array(2).fill(page.viewportSize().width));
}
