// The clocks above the board. They count down between answers, and the engine says who lost.

/** @import { Match } from "../match.js" */
import { clockFace } from "../words.js";
import { byId, discIcon, html, update } from "./dom.js";

const TICK = 100;
const TICKS_BETWEEN_NOTES = 10;
const LITTLE_TIME = 10_000;

export class Clocks {
  #timer = 0;
  #match;
  #onZero;

  /** @param {Match} match @param {() => void} onZero */
  constructor(match, onZero) {
    this.#match = match;
    this.#onZero = onZero;
    addEventListener("pagehide", () => match.notePresence());
  }

  show() {
    const { setup, runningClock } = this.#match.table;
    this.stop(setup.clock === null);
    if (setup.clock === null) return;
    this.#draw();
    if (runningClock === null) return;
    let ticks = 0;
    this.#timer = setInterval(() => {
      if (++ticks % TICKS_BETWEEN_NOTES === 0) this.#match.notePresence();
      this.#draw();
      if (this.#left(runningClock) > 0) return;
      clearInterval(this.#timer);
      this.#onZero();
    }, TICK);
  }

  /** @param {boolean} hide */
  stop(hide) {
    clearInterval(this.#timer);
    byId("clocks").hidden = hide;
  }

  /** @param {number} player */
  #left(player) {
    const { table, readAt } = this.#match;
    const spent = player === table.runningClock ? Math.max(0, Date.now() - readAt) : 0;
    return Math.max(0, (table.players[player].clock ?? 0) - spent);
  }

  #draw() {
    const { players, runningClock } = this.#match.table;
    const clocks = players.map(({ name, seat }, player) => {
      const left = this.#left(player);
      const attributes = {
        role: "timer",
        "aria-current": player === runningClock,
        "data-tone": left < LITTLE_TIME ? "loss" : undefined,
      };
      const face = html("b", {}, clockFace(left));
      return html("div", attributes, discIcon(seat), html("span", { class: "name" }, name), face);
    });
    update(byId("clocks"), ...clocks);
  }
}
