// The strip that picks the opponent's level, for this match or the next.

/** @import { App } from "../app.js" */
import { LEVEL_NAMES } from "../words.js";
import { byId } from "./dom.js";
import { notify } from "./notice.js";
import { createStrip } from "./strip.js";

/** The level in a setup, if it has exactly one. @param {Setup} setup */
function levelOf({ players }) {
  const levels = players.flatMap(({ id }) => /^level:(\d)$/.exec(id)?.[1] ?? []);
  return levels.length === 1 ? Number(levels[0]) : null;
}

/** @type {(setup: Setup, level: number) => Setup} */
const against = (setup, level) => ({
  ...setup,
  players: setup.players.map((player) =>
    player.id.startsWith("level:") ? { id: `level:${level}`, name: null } : player,
  ),
});

export class Levels {
  #app;
  #show;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const levels = LEVEL_NAMES.map((name, index) => ({
      value: index + 1,
      name: `Level ${index + 1}: ${name}`,
    }));
    this.#show = createStrip("levels", levels, (level) => app.run(() => this.#pick(level)));
  }

  get nextSetup() {
    return this.#app.state.next ?? this.#app.match.table.setup;
  }

  /** The level above one that a person has just beaten. @param {Table} table */
  earned({ summary, players, setup }) {
    const level = this.#app.state.next ? null : levelOf(setup);
    const hasWon = summary.winner !== null && players[summary.winner].person;
    return hasWon && level && level < LEVEL_NAMES.length ? level + 1 : null;
  }

  promote() {
    return this.#app.start({
      setup: against(this.nextSetup, this.earned(this.#app.match.table) ?? 1),
    });
  }

  /** @param {Table} table */
  draw({ inRoom, setup }) {
    const level = levelOf(this.nextSetup);
    byId("levels").hidden = inRoom || level === null;
    byId("levels-title").textContent =
      level === levelOf(setup) ? "Opponent’s level" : "Opponent’s level in the next game";
    this.#show(level ?? 0);
  }

  /** A match keeps its players, so another level waits for the next, unless nobody has moved. @param {number} level */
  async #pick(level) {
    const app = this.#app;
    const { summary, gameIndex, moves, hasTurn, setup: own } = app.match.table;
    const setup = against(this.nextSetup, level);
    const onlyComputerMoved = moves.length === 1 && hasTurn && !app.state.entry.played;
    if (gameIndex === 0 && (moves.length === 0 || onlyComputerMoved)) return app.start({ setup });
    app.state.next = level === levelOf(own) ? null : setup;
    await app.draw();
    if (!app.state.next) return;
    notify(`Level ${level} plays your next ${summary.bestOf === 1 ? "game" : "match"}.`, {
      label: "Begin it now",
      act: () => app.run(() => app.start({ setup: this.nextSetup })),
    });
  }
}
