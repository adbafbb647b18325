// The clocks above the board. They count down between readings, and the engine says who lost.

import { clockFace } from "../words.js";
import { byId, discIcon, html, update } from "./dom.js";

const TICK = 100;
const TICKS_A_SECOND = 10;
const LITTLE_TIME = 10_000;

/** @typedef {{ players: { name: string, seat: number, clock: number | null }[], running: number | null, readAt: number }} Reading */

export class Clocks {
  #timer = 0;

  /** @type {(reading: Reading, listener?: { onSecond: () => void, onZero: () => void }) => void} */
  show(reading, listener) {
    const { players, running } = reading;
    this.stop();
    byId("clocks").hidden = players[0].clock === null;
    if (players[0].clock === null) return;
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
function timeLeft({ players, running, readAt }, player) {
  const spent = player === running ? Math.max(0, Date.now() - readAt) : 0;
  return Math.max(0, (players[player].clock ?? 0) - spent);
}

/** @param {Reading} reading */
function draw(reading) {
  const clocks = reading.players.map(({ name, seat }, player) => {
    const left = timeLeft(reading, player);
    const attributes = {
      role: "timer",
      "aria-current": player === reading.running,
      "data-tone": left < LITTLE_TIME ? "loss" : undefined,
    };
    const face = html("b", {}, clockFace(left));
    return html("div", attributes, discIcon(seat), html("span", { class: "name" }, name), face);
  });
  update(byId("clocks"), ...clocks);
}
