import assert from "node:assert/strict";
import { gather, OLD_PROJECTOR, PROJECTOR } from "./clubhouse.js";
import { startRooms } from "./harness.js";
import { audit, inRooms } from "./meeting.js";

const longNames = (count) =>
  Array.from({ length: count }, (_, index) => `${index + 1} Wilhelmina`.padEnd(40, "w"));

/** Every part lies within its own section and on the screen, and no name is small. */
async function assertReadable({ page }) {
  const faults = await page.evaluate(() =>
    [...document.querySelectorAll(".wall :is(h1, li, bdi, .board, .qr, #wall-code)")].flatMap(
      (part) => {
        const [box, around] = [part, part.closest("section, main")].map((one) =>
          one.getBoundingClientRect(),
        );
        const sticksOut =
          box.right > Math.min(around.right, innerWidth) + 1 ||
          box.bottom > Math.min(around.bottom, innerHeight) + 1;
        const isSmall = Number.parseFloat(getComputedStyle(part).fontSize) < innerHeight / 45;
        return box.width > 0 && (sticksOut || isSmall) ? [part.outerHTML.slice(0, 80)] : [];
      },
    ),
  );
  assert.deepEqual(faults, []);
}

inRooms(
  "the wall",
  () => startRooms("--pause", "300ms", "--away-time", "10m", "--rate-limit", "off"),
  (meet) => {
    for (const [count, device] of [
      [4, OLD_PROJECTOR],
      [30, { ...PROJECTOR, colorScheme: "dark" }],
      [200, OLD_PROJECTOR],
    ])
      meet(
        `holds ${count} long names at a width of ${device.viewport.width}`,
        async (_ann, _bo, { server, arrive }) => {
          const club = await gather(server, { format: "swiss" }, longNames(count));
          const wall = await arrive(device);
          const check = async (selector) => {
            await wall.page.locator(selector).first().waitFor();
            await assertReadable(wall);
            await audit(wall.page);
          };
          await wall.page.goto(`${wall.url}t/${club.id}/wall`);
          await wall.sees(`${count} players so far`);
          await check(".qr svg");
          await club.act({ action: "start" });
          await check(".wall-game .face");
          await wall.sees("You can still join");
          if (count > 4)
            await wall.page
              .locator("#wall-people-page")
              .getByText(/^page 2 of/)
              .waitFor();
          await club.act({ action: "finish" });
          await check("#wall-winners li");
        },
      );

    meet("shows the moves as they are played, and no hint", async (wall, _bo, { server }) => {
      const club = await gather(server, { format: "round-robin" }, ["Ann", "Bo"]);
      const asked = new Set();
      wall.page.on(
        "request",
        (request) => request.url().endsWith("/api") && asked.add(request.postDataJSON().op),
      );
      const [pairing] = (await club.act({ action: "start" })).pairings;
      await club.play(pairing, "45");
      await wall.page.goto(`${wall.url}t/${club.id}/wall`);
      await wall.discs(2);
      await server.restart();
      await club.play(pairing, "4545");
      await wall.discs(6);
      assert.equal(
        await wall.page
          .locator(".threats *, .marks *, .label, #wall-invitation:not([hidden])")
          .count(),
        0,
      );
      assert.deepEqual([...asked], ["settings", "view"]);
    });

    meet("follows a knockout through its bracket", async (_ann, _bo, { server, arrive }) => {
      const club = await gather(server, { format: "knockout" }, [
        "Ann",
        "Bo",
        "Cy",
        "Di",
        "Ed",
        "Flo",
      ]);
      const wall = await arrive(PROJECTOR);
      const { standings, pairings } = await club.act({ action: "start" });
      const firstNames = pairings.map(
        ({ people }) => standings.find(({ person }) => person === people[0]).name,
      );
      const column = (round) =>
        wall.page
          .locator(".bracket > div")
          .filter({ has: wall.page.getByRole("heading", { name: round, exact: true }) });
      await wall.page.goto(`${wall.url}t/${club.id}/wall`);
      await wall.sees("2 games under way");
      assert.equal(await column("Quarter-finals").getByText("Bye").count(), 2);
      assert.equal(await column("Semi-finals").locator("bdi").count(), 2);
      await club.settleRound();
      await wall.page.locator("#wall-progress").getByText("Semi-finals").waitFor();
      assert.deepEqual(
        (await column("Semi-finals").locator("bdi").allTextContents()).sort(),
        firstNames.sort(),
      );
      await assertReadable(wall);
      await audit(wall.page);
      await club.settleRound();
      await column("Final").locator("bdi").nth(1).waitFor();
      await club.settleRound();
      await wall.page
        .locator("#wall-winners li")
        .first()
        .getByText((await club.state()).standings[0].name)
        .waitFor();
    });
  },
);
