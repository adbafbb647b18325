// The clocks above the board. They count down between readings, and the engine says who lost.

import { nameOf } from "../table.js";
import { clockFace } from "../words.js";
import { byId, discIcon, html, update } from "./dom.js";

const TICK = 100;
const TICKS_A_SECOND = 10;
const LITTLE_TIME = 10_000;

/** @typedef {{ table: Table, readAt: number }} Reading */

export class Clocks {
  #timer = 0;

  /** @type {(table: Table | undefined, readAt: number, listener?: { onSecond: () => void, onZero: () => void }) => void} */
  show(table, readAt, listener) {
    this.stop();
    byId("clocks").hidden = !table?.setup.clock;
    if (!table?.setup.clock) return;
    const [reading, running] = [{ table, readAt }, table.runningClock];
    draw(reading);
    if (running === null) return;
    let ticks = 0;
    this.#timer = setInterval(() => {
      if (++ticks % TICKS_A_SECOND === 0) listener?.onSecond();
      draw(reading);
      if (timeLeft(reading, running) > 0) return;
      clearInterval(this.#timer);
      listener?.onZero();
    }, TICK);
  }

  stop() {
    clearInterval(this.#timer);
  }
}

/** @type {(reading: Reading, player: number) => number} */
function timeLeft({ table: { players, runningClock }, readAt }, player) {
  const spent = player === runningClock ? Math.max(0, Date.now() - readAt) : 0;
  return Math.max(0, (players[player].clock ?? 0) - spent);
}

/** @param {Reading} reading */
function draw(reading) {
  const { table } = reading;
  const clocks = table.players.map(({ seat }, player) => {
    const [left, name] = [timeLeft(reading, player), nameOf(table, player)];
    const attributes = {
      role: "timer",
      "aria-current": player === table.runningClock,
      "data-tone": left < LITTLE_TIME ? "loss" : undefined,
    };
    const face = html("b", {}, clockFace(left));
    return html("div", attributes, discIcon(seat), html("span", { class: "name" }, name), face);
  });
  update(byId("clocks"), ...clocks);
}
