import assert from "node:assert/strict";
import { assertFits, gather, get, MARKUP, organise, startBot, until } from "./clubhouse.js";
import { startRooms } from "./harness.js";
import { audit, inRooms, invite, post, takeTurns } from "./meeting.js";
import { againstBoth } from "./visitor.js";

async function enterLobby(visitor, name) {
  await visitor.open();
  await visitor.press("Club");
  await visitor.page.locator("#quick-match").getByLabel("Your name").fill(name);
}

async function seek(visitor, name) {
  await enterLobby(visitor, name);
  await visitor.press("Find an opponent");
  await visitor.sees("Looking for an opponent");
}

/** The two players of a game that opens by itself, from the one who starts. */
async function inOrder(...players) {
  for (const player of players) await player.sees(/ · you$/);
  return (await players[0].page.getByText("Red · you").count()) > 0
    ? players
    : players.toReversed();
}

inRooms(
  "the lobby",
  () => startRooms("--rate-limit", "off"),
  (meet) => {
    meet(
      "pairs a quick match, rates it, and lets the loser challenge the winner",
      async (ann, bo, { server, arrive }) => {
        await seek(ann, MARKUP);
        await ann.press("Puzzles");
        await enterLobby(bo, "Bo");
        await bo.button(`Play ${MARKUP}`).waitFor();
        await assertFits(bo.page);
        await audit(bo.page);
        await bo.press(`Play ${MARKUP}`);
        const [winner, loser] = await inOrder(ann, bo);
        assert.equal(await ann.button("Stop looking").count(), 0);
        await takeTurns([winner, loser], "4545454");
        const names = (
          await until(async () => (await get(server, "ladder")).ratings[0] && get(server, "ladder"))
        ).ratings.map(({ name }) => name);
        await loser.press("Club");
        await loser.sees(/^You are 2nd, rated 1\d\d\d\? after 1 game/);
        await audit(loser.page);
        assert.equal(await loser.page.locator("main img").count(), 0);

        const challenge = async () => {
          await loser.press("Club");
          await loser.press(`Challenge ${names[0]}`);
          await loser.press("Send the challenge");
          await loser.sees(`Waiting for ${names[0]} to accept.`);
          await winner.sees(`${names[1]} challenges you.`);
        };
        await winner.press("Learn");
        await challenge();
        await audit(winner.page);
        const stranger = await arrive();
        await stranger.page.goto(loser.page.url());
        await stranger.sees(`The seat is kept for ${names[0]}. You are watching.`);
        assert.equal(await stranger.button("Join").count(), 0);
        await winner.press("Decline");
        await loser.status("Challenge declined");
        await winner.button("Accept").waitFor({ state: "detached" });
        await challenge();
        await loser.press("Withdraw the challenge");
        await winner.button("Accept").waitFor({ state: "detached" });
        await challenge();
        await winner.page.reload();
        await winner.press("Accept");
        await takeTurns(await inOrder(ann, bo), "45");
      },
    );

    meet(
      "keeps a seek through a reload and a restart, until it is withdrawn",
      async (ann, bo, { server }) => {
        const seeks = async () => (await get(server, "lobby")).seeks.map(({ name }) => name).join();
        await seek(bo, "Bo");
        await bo.press("Stop looking");
        await until(async () => (await seeks()) === "");
        await seek(bo, "Bo");
        await bo.page.reload();
        await bo.button("Find an opponent").waitFor();
        await bo.sees("Looking for an opponent");
        await server.restart();
        await until(async () => (await seeks()) === "Bo");
        await enterLobby(ann, "Ann");
        await ann.press("Find an opponent");
        await takeTurns(await inOrder(ann, bo), "45");
        assert.equal(await seeks(), "");
      },
    );

    meet("lists only what was made public", async (ann, bo, { server }) => {
      await gather(server, { name: "Secret", format: "swiss" });
      await gather(server, { name: "Open night", format: "arena", public: true });
      await invite(ann, { "Your name": "Shy" });
      await ann.press("Leave for now");
      await ann.press("Play a friend");
      await ann.field("Your name").fill("Ann");
      await ann.field("List it in the lobby").check();
      await ann.press("Create a link");
      await enterLobby(bo, "Bo");
      await bo.button("Join Ann against a free seat").waitFor();
      assert.doesNotMatch(await bo.page.locator("#club").innerText(), /Secret|Shy/);
      await bo.press("Open Open night");
      await bo.sees("Join the tournament");
      await bo.press("Club");
      await bo.press("Join Ann against a free seat");
      await bo.press("Join");
      await takeTurns([ann, bo], "45");
    });

    meet("offers a bot that stays, and marks it in the game", async (ann, _bo, { server }) => {
      const bot = startBot(server.url, "--stay");
      try {
        const { name } = await until(async () => (await get(server, "lobby")).bots[0]);
        await enterLobby(ann, "Ann");
        await ann.page
          .locator("#club-bots")
          .getByRole("button", { name: `Challenge ${name} (bot)` })
          .click();
        await ann.field("Who starts").selectOption("Your opponent");
        await ann.press("Send the challenge");
        await ann.discs(1);
        await ann.page.locator("#players").getByText(`${name} (bot)`).waitFor();
      } finally {
        await bot.stop();
      }
    });
  },
);

inRooms(
  "a server without a lobby",
  () => startRooms("--no-lobby"),
  (meet) => {
    meet(
      "offers tournaments and their challenges, and nothing else",
      async (ann, _bo, { server }) => {
        await ann.open();
        await ann.press("Club");
        await ann.button("New tournament").waitFor();
        assert.doesNotMatch(
          await ann.page.locator("#club").innerText(),
          /Quick match|Ladder|Bots|Public/,
        );
        const id = (await organise(ann, "Friday")).split("/t/")[1];
        const { token } = await post(server, "people", { name: "Cy" });
        await post(server, `tournaments/${id}/join`, {}, token);
        await ann.press("Challenge Cy");
        assert.doesNotMatch(await ann.page.locator("dialog[open]").innerText(), /lobby|ladder/);
        await ann.field("Your name").fill("Ann");
        await ann.press("Send the challenge");
        await ann.sees("Waiting for Cy to accept.");
      },
    );
  },
);

againstBoth((visit) => {
  visit("a page without rooms has no club", async (visitor) => {
    await visitor.open("?mode=club");
    await visitor.alert("There is no mode “club”");
    assert.equal(await visitor.button("Club").count(), 0);
  });
});
