import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import {
  assertFits,
  gather,
  get,
  handleOf,
  MARKUP,
  organise,
  PROJECTOR,
  playAlong,
  signUp,
  startBot,
  until,
} from "./clubhouse.js";
import { PHONE, startRooms } from "./harness.js";
import { audit, inRooms, post, tokenOf, yourGames } from "./meeting.js";

const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 }, colorScheme: "dark" };
const idIn = (link) => link.split("/t/")[1];
const inRoom = (visitor) => visitor.sees(/^Round \d · Game/);
const texts = (visitor, selector) => visitor.page.locator(selector).allTextContents();

inRooms(
  "a tournament",
  () => startRooms("--pause", "1s", "--rate-limit", "off"),
  (meet) => {
    meet("runs itself from one link to the winners", async (ann, bo, { server, arrive }) => {
      let presses = 0;
      await ann.page.exposeFunction("countPress", () => presses++);
      await ann.page.addInitScript(() => addEventListener("pointerdown", () => countPress(), true));
      await ann.open();
      const link = await organise(ann, "Friday night");
      const club = handleOf(server, idIn(link));
      const [cy, di, wall] = [await arrive(PHONE), await arrive(PHONE), await arrive(PROJECTOR)];
      await wall.page.goto(`${link}/wall`);
      await wall.page.getByRole("img", { name: "QR code" }).waitFor();
      assert.equal(await wall.button("Start").count(), 0);
      await signUp(bo, link, "Bo");
      await signUp(cy, link, "Cy");
      const [address, code] = await texts(wall, "#wall-address, #wall-code");
      await signUp(di, `http://${address}${code}`, "Di");
      const bot = startBot(`${server.url}t/${club.id}`);
      let isOver = false;
      try {
        await wall.sees("4 players so far");
        assert.deepEqual(await texts(wall, "#wall-list small"), ["bot"]);
        await ann.sees("4 players so far");
        await ann.press("Start");
        for (const player of [bo, cy, di]) await inRoom(player);
        assert.equal(presses, 4);
        await wall.sees("2 games under way");
        await wall.page.locator(".wall-game .face").nth(1).waitFor();

        const rooms = [bo, cy, di].map(({ page }) => page.url());
        await bo.page.reload();
        await cy.page.goto(link);
        await di.page.goto(di.url);
        for (const player of [bo, cy, di]) await inRoom(player);
        assert.deepEqual(
          [bo, cy, di].map(({ page }) => page.url()),
          rooms,
        );

        await server.stop();
        await wall.alert("The connection is lost");
        await server.start();
        await wall.page.locator("#wall-trouble:empty").waitFor({ state: "attached" });

        await cy.press("Show the tournament");
        await cy.press("Leave the tournament");
        await cy.press("Yes, leave");
        await cy.sees("You have left");
        const playing = [playAlong(bo, 2, () => isOver), playAlong(di, 6, () => isOver)];
        const ending = wall.page.locator("#wall-winners li").nth(2).waitFor({ timeout: 240_000 });
        await Promise.all([
          ending.finally(() => {
            isOver = true;
          }),
          ...playing,
        ]);
        assert.deepEqual(await bot.ended, [0, null]);
      } finally {
        await bot.stop();
      }

      const { standings, pairings } = await club.state();
      assert.deepEqual(
        await texts(wall, "#wall-winners bdi"),
        standings.slice(0, 3).map(({ name }) => name),
      );
      assert.deepEqual(
        standings.filter(({ status }) => status !== "active").map(({ name }) => name),
        ["Cy"],
      );
      const { rank } = standings.find(({ name }) => name === "Bo");
      await bo.sees(new RegExp(`You finished ${rank}.. of 4`));
      const played = pairings.findLast(({ room }) => room);
      const teller = [bo, di][played.people.includes(standings[rank - 1].person) ? 0 : 1];
      await teller.page
        .locator("#last-game-story")
        .filter({ hasText: /\.$/ })
        .waitFor({ timeout: 120_000 });
      await audit(teller.page);
      const [[title, ...lines]] = await yourGames(await bo.inNewTab(), 1);
      assert.deepEqual([title, lines.length], ["Friday night", 1]);
      const saved = await readFile(await ann.download("Download all games"), "utf8");
      assert.equal(
        saved,
        await (await fetch(`${server.url}api/v1/tournaments/${club.id}/games`)).text(),
      );
      assert.match(saved, /"Bo"/);
    });

    meet(
      "is started from the wall, and corrected and finished by its organiser",
      async (ann, bo, { server }) => {
        await ann.open();
        const link = await organise(ann, MARKUP, "Round robin");
        const club = handleOf(server, idIn(link), await tokenOf(ann));
        await ann.sees("You can start once two players have joined");
        for (const name of [MARKUP, "Cy", "Di", "Rude"]) await club.enter(name);
        await ann.press("Remove Rude");
        await audit(ann.page);
        await ann.press("Cancel");
        assert.equal((await club.state()).players, 4);
        await ann.press("Remove Rude");
        await ann.press("Yes, remove");
        await ann.sees("3 players so far");
        await audit(ann.page);
        const [wall] = await Promise.all([
          ann.page.waitForEvent("popup"),
          ann.page.getByRole("link", { name: "Projector view" }).click(),
        ]);
        await wall.getByText("3 players so far").waitFor();
        assert.deepEqual(await wall.locator("h1, bdi").allTextContents(), [
          MARKUP,
          "Di",
          "Cy",
          MARKUP,
        ]);
        await wall.getByRole("button", { name: "Start" }).click();
        await wall.getByText("1 game under way").waitFor();

        await bo.page.goto(link);
        await bo.sees("A round robin takes nobody new once it has begun");
        assert.equal(
          await bo.page.getByRole("button", { name: /^(Join|Remove|Correct|Finish)/ }).count(),
          0,
        );
        await bo.page.getByRole("button", { name: /^Watch / }).click();
        await bo.sees("You are watching. The move is with");
        await bo.press("Show the tournament");

        await ann.page.getByRole("button", { name: /^Correct / }).click();
        await ann.field("The result").selectOption({ index: 1 });
        await ann.press("Set the result");
        await ann.closes();
        const [{ points, decided_by }] = (await club.state()).pairings.filter(({ room }) => room);
        assert.deepEqual([points, decided_by], [[1.5, 0.5], "organiser"]);
        await ann.sees("Round 2 of 3");
        await ann.page.getByLabel("The round to show").selectOption("Round 1 of 3");
        await ann.sees("1½–½");
        await audit(ann.page);
        await ann.press("Finish early");
        await ann.press("Yes, finish");
        await wall.locator("#wall-winners li").nth(2).waitFor();
        await bo.sees(/ wins$/);
        for (const page of [wall, ann.page, bo.page])
          assert.equal(await page.locator("main img").count(), 0);
        for (const page of [wall, bo.page])
          assert.doesNotMatch(await page.locator("main").innerText(), /Rude/);
      },
    );

    meet(
      "takes a latecomer by its code, and pairs them in the next round",
      async (_ann, _bo, { server, arrive }) => {
        const club = await gather(server, { format: "swiss", rounds: 3 }, [
          "W".repeat(40),
          "Cy",
          "Di",
        ]);
        const { code } = await club.act({ action: "start" });
        const late = await arrive(SMALL_PHONE);
        await late.open();
        await late.press("Play a friend");
        await late.field("code").fill(code.toLowerCase());
        await late.press("Find room");
        await late.sees("It has begun, and you can still join");
        await audit(late.page);
        await signUp(late, late.page.url(), "Bo");
        await late.sees("Your next opponent is known once this round has ended");
        await assertFits(late.page);
        await audit(late.page);
        await late.press("Puzzles");
        await club.settleRound();
        await late.sees("Round 2 · Game 1 of 2 · 0–0");
        assert.equal(await late.button("Ask to undo").count(), 0);
        await assertFits(late.page);
        await audit(late.page);
      },
    );

    meet("plays a tied knockout's play-off, and tells the loser", async (_ann, bo, { server }) => {
      const club = await gather(server, { format: "knockout" });
      const { token } = await club.enter("Cy");
      await signUp(bo, `${bo.url}t/${club.id}`, "Bo");
      const [{ room }] = (await club.act({ action: "start" })).pairings;
      await bo.sees("Game 1 of 2");
      await post(server, `rooms/${room}/actions`, { action: "resign" }, token);
      for (const game of [
        "Game 2 of 2 · You lead 1–0",
        "Play-off, game 1 of 2",
        "Play-off, game 2 of 2 · You trail 1–2",
      ]) {
        await bo.sees(game);
        await bo.press("Resign");
        await bo.press("Yes, resign");
      }
      await bo.sees("You lost 1–3 against Cy, after a play-off.");
      await bo.sees("You finished 2nd of 2");
    });

    meet("opens the game that began while a phone slept", async (_ann, bo, { server }) => {
      const club = await gather(server, { format: "swiss", rounds: 3 }, ["Cy", "Di", "Ed"]);
      await signUp(bo, `${bo.url}t/${club.id}`, "Bo");
      await club.act({ action: "start" });
      await bo.sees("Round 1 · Game 1 of 2");
      const device = await bo.page.context().newCDPSession(bo.page);
      const setHidden = (value) =>
        bo.page.evaluate((value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }, value);
      await setHidden(true);
      await device.send("Page.setWebLifecycleState", { state: "frozen" });
      await club.settleRound();
      await until(async () => (await club.state()).round === 2);
      await device.send("Page.setWebLifecycleState", { state: "active" });
      await setHidden(false);
      await bo.sees("Round 2 · Game 1 of 2");

      const { person } = (await club.state()).standings.find(({ name }) => name === "Bo");
      await post(server, "rooms", { opponent: person }, [...club.tokens.values()][0]);
      await club.act({ action: "remove", person });
      await bo.sees("The organiser has removed you from this tournament.");
      await bo.sees("Cy challenges you.");
      assert.equal(await bo.page.getByRole("button", { name: /^(Join|Leave the)/ }).count(), 0);
    });

    meet("refuses a form that cannot be played, and keeps what was typed", async (ann) => {
      await ann.open();
      await ann.press("Club");
      await ann.press("New tournament");
      await audit(ann.page);
      await ann.field("Its name").fill("Lunch");
      await ann.field("Arena").check();
      await ann.field("Minutes").fill("5");
      await ann.field("Clock").fill("soon");
      await ann.press("Create");
      await ann.page.locator("#tournament-form .problem").filter({ hasText: "soon" }).waitFor();
      await ann.field("Clock").fill("");
      await ann.press("Create");
      await ann.sees(/It lasts 5 minutes\. .* with no clock\./);
      await ann.page.locator("#tournament-join").getByLabel("Your name").fill("Ann");
      await ann.press("Join");
      await ann.sees("You are in, Ann");
      await ann.press("Call it off");
      await ann.press("Yes, call it off");
      await ann.sees("The tournament was called off");
    });

    meet("says so if there is none", async (ann, bo) => {
      await bo.page.goto(`${bo.url}t/nothing`);
      await bo.sees("There is no such tournament on this server");
      await ann.page.goto(`${ann.url}t/nothing/wall`);
      await ann.alert("There is no such tournament on this server");
    });
  },
);

inRooms(
  "a player who does not move",
  () => startRooms("--pause", "1s", "--away-time", "8s"),
  (meet) => {
    meet(
      "is warned, and comes back by a button or by opening the page",
      async (_ann, bo, { server }) => {
        const club = await gather(server, { format: "arena" });
        const { token } = await club.enter("Cy");
        await signUp(bo, `${bo.url}t/${club.id}`, "Bo");
        const statusOfBo = async () =>
          (await club.state()).standings.find(({ name }) => name === "Bo").status;
        const letBoIdle = async () => {
          const { room, people } = await until(async () => (await club.live())[0]);
          if (club.tokens.get(people[(await get(server, `rooms/${room}`)).to_move - 1]) === token)
            await club.play({ room, people }, "4");
          await bo.sees(/^Move within \d seconds?, or you lose/);
          await bo.sees("Are you still there?");
          assert.equal(await statusOfBo(), "absent");
        };
        await club.act({ action: "start" });
        await letBoIdle();
        await bo.press("I’m back");
        await letBoIdle();
        await bo.page.goto(bo.url);
        await until(async () => (await statusOfBo()) === "active");
      },
    );
  },
);
