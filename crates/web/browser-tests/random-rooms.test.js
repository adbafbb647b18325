// Three tabs play at random, through reloads, lost answers and restarts of the server. A plain model
// follows what was clicked, and every tab, the server and both libraries must agree with it.
// SEEDS names other runs, as in SEEDS=4,5,6.

import assert from "node:assert/strict";
import { scratchFile, startRooms } from "./harness.js";
import { inRooms, loseAnswer, sitDown } from "./meeting.js";
import { isWon, openColumns } from "./oracle.js";

const SEEDS = (process.env.SEEDS ?? "1,2").split(",").map(Number);
const STEPS = 80;
const NAMES = ["Ann", "Bo"];

/** Picks from a list by Lehmer's generator. */
function picker(seed) {
  let state = seed * 7919;
  return (choices) => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length];
  };
}

class Model {
  games = [{ moves: "", outcome: null }];
  offer = null;

  get game() {
    return this.games.at(-1);
  }

  playerAt = (ply) => (this.games.length - 1 + ply) % 2;

  get mover() {
    return this.game.outcome ? null : this.playerAt(this.game.moves.length);
  }

  /** What `player` can do now: the buttons to press or the column to play, and what follows. */
  deeds(player) {
    const { game, offer } = this;
    const end = (outcome) => {
      [game.outcome, this.offer] = [outcome, null];
    };
    const setOffer = (next) => () => {
      this.offer = next;
    };
    const move = (column) => () => {
      game.moves += column;
      if (offer?.kind !== "draw" || offer.player !== player) this.offer = null;
      if (isWon(game.moves)) end(`${NAMES[player]} won after`);
      else if (game.moves.length === 42) end("Drawn");
    };
    const accept = () => {
      this.offer = null;
      if (offer.kind === "draw") end("Drawn by agreement");
      else if (offer.kind === "rematch") this.games.push({ moves: "", outcome: null });
      else game.moves = game.moves.slice(0, this.mover === offer.player ? -2 : -1);
    };
    const hasMoved = game.moves.length > (this.playerAt(0) === player ? 0 : 1);
    const moves = this.mover === player ? openColumns(game.moves).map((it) => [it, move(it)]) : [];
    const [isOn, isAsked] = [!game.outcome, offer?.player === 1 - player];
    return [
      ...moves,
      ...moves.slice(0, 3),
      isAsked && [[`Accept the ${offer.kind}`], accept],
      isAsked && [["Decline"], setOffer(null)],
      offer && !isAsked && [["Withdraw the offer"], setOffer(null)],
      !offer && isOn && [["Offer a draw"], setOffer({ kind: "draw", player })],
      !offer && isOn && hasMoved && [["Ask to undo"], setOffer({ kind: "undo", player })],
      !offer && !isOn && [["Rematch"], setOffer({ kind: "rematch", player })],
      isOn &&
        game.moves.length > 5 && [
          ["Resign", "Yes, resign"],
          () => end(`${NAMES[1 - player]} won: ${NAMES[player]} resigned`),
        ],
      isOn && game.moves.length === 1 && [["Abort the game"], () => end("Aborted")],
    ].filter(Boolean);
  }
}

/** Waits until a tab shows the model's moves, offer and score, from its player's seat. */
async function agrees({ visitor, player }, model) {
  const { game, games, offer } = model;
  const wins = NAMES.map(
    (name) => games.filter(({ outcome }) => outcome?.startsWith(`${name} won`)).length,
  );
  const expected = {
    moves: game.moves,
    title: `Game ${games.length}`,
    you: NAMES[player],
    wins,
    hasTurn: model.mover === player,
    offer: offer && (offer.player === player ? "withdraw" : "accept"),
    isOver: Boolean(game.outcome),
    isTroubled: false,
  };
  const look = () => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const status = document.querySelector("#status").textContent;
    return {
      moves: all("#play-moves button")
        .map((move) => move.textContent)
        .join(""),
      title: document.querySelector("#match-title").firstChild.textContent,
      you: all("#players li")
        .find((row) => row.textContent.includes("· you"))
        ?.querySelector("b").textContent,
      wins: all("#players .score").map((score) => Number(score.lastChild.textContent)),
      hasTurn: status === "Your turn",
      offer:
        all("#next-steps [data-action=withdraw], #next-steps [data-action=accept]")[0]?.dataset
          .action ?? null,
      isOver: /win|draw|aborted/.test(status),
      isTroubled:
        document.querySelector("#caption").dataset.tone === "loss" || /room|…/.test(status),
    };
  };
  const condition = `JSON.stringify((${look})()) === ${JSON.stringify(JSON.stringify(expected))}`;
  for (const start = Date.now(); !(await visitor.page.evaluate(condition)); )
    if (Date.now() - start > 30_000) assert.deepEqual(await visitor.page.evaluate(look), expected);
    else await visitor.page.waitForTimeout(30);
}

inRooms("random play", startRooms, (meet) => {
  for (const seed of SEEDS) {
    meet(
      `loses and changes no move, seat, result or game, with seed ${seed}`,
      async (ann, bo, { server }) => {
        const [pick, model, link] = [picker(seed), new Model(), await sitDown(ann, bo)];
        const path = link.slice(ann.url.length);
        const tabs = [ann, await ann.inNewTab(path), bo].map((visitor, index) => ({
          visitor,
          player: index >> 1,
        }));
        const settle = () => Promise.all(tabs.map((tab) => agrees(tab, model)));
        const upsets = [
          (tab) => tab.visitor.page.reload(),
          (tab) => tab.visitor.page.reload(),
          async (tab) => {
            const old = tab.visitor;
            tab.visitor = await old.inNewTab(path);
            await old.page.close();
          },
          async ({ visitor }) => {
            await visitor.press("Learn");
            await visitor.press("Play");
            await visitor.button("Your games").waitFor();
          },
          () => server.restart(),
          async ({ visitor }) => {
            await server.restart(scratchFile("other"));
            await visitor.status("No such room");
            await server.restart();
          },
          ...Array(24).fill(null),
        ];

        for (let step = 0; step < STEPS; step++) {
          await pick(upsets)?.(pick(tabs));
          await settle();
          const tab = pick(tabs.filter(({ player }) => model.deeds(player).length > 0));
          const [{ visitor }, [deed, follow]] = [tab, pick(model.deeds(tab.player))];
          const mishap = pick(["answer", "answer", "request", "server", ...Array(10).fill(null)]);
          const isMove = !Array.isArray(deed);
          if (mishap === "answer") await loseAnswer(visitor.page, "actions");
          // Only a move is sent again.
          if (isMove && mishap === "request")
            await visitor.page.route(/actions/, (route) => route.abort(), { times: 1 });
          if (isMove && mishap === "server") await server.stop();
          if (isMove) await visitor.column(deed).click();
          else for (const name of deed) await visitor.button(name).dispatchEvent("click");
          if (isMove && mishap === "server") await server.start();
          follow();
          await settle();
        }

        const file = await (
          await fetch(`${server.url}api/v1/rooms/${path.slice(2)}/games?ended`)
        ).text();
        const ended = model.games.filter(({ outcome }) => outcome);
        assert.ok(ended.length > 1);
        const stored = file
          .trim()
          .split("\n")
          .slice(1)
          .map((line) => JSON.parse(line).moves);
        assert.deepEqual(
          stored,
          ended.map(({ moves }) => moves),
        );
        for (const { visitor } of tabs) {
          await visitor.press("Games");
          await visitor.sees(new RegExp(`^${ended.length} games$`));
          for (const [index, { moves, outcome }] of ended.entries()) {
            const game = visitor.page.getByRole("link", { name: `Game ${index + 1}: ${outcome}` });
            assert.equal(
              new URL(await game.getAttribute("href"), link).searchParams.get("pos") ?? "",
              moves,
            );
          }
        }
      },
    );
  }
});
