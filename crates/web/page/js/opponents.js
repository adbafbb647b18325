// Has the computer players of the match at this screen think, whichever tab of the page is open.

/** @import { App } from "./app.js" */
import { ask } from "./engine.js";
import { Refused } from "./refusals.js";
import { pause } from "./ui/motion.js";
import { notify } from "./ui/notice.js";
import { capitalised } from "./words.js";

/** The least time that a computer takes, so that the disc before its own has landed. */
const THINKING_TIME = 600;

export class Opponents {
  /** What a program said as it failed, and in which state of the match. */
  failure = { session: "", name: "", cause: "" };
  /** The state of the match that is being thought about. @type {{ session: string, stop: AbortController } | undefined} */
  #thought;
  #app;
  #act;

  /** @param {App} app @param {(action: Action, program: number) => Promise<void>} act */
  constructor(app, act) {
    this.#app = app;
    this.#act = act;
  }

  /** Thinks about this table, if it waits for a computer, and about no other. @param {Table | undefined} table */
  tend(table) {
    if (this.#thought && this.#thought.session === table?.session) return;
    this.#thought?.stop.abort();
    this.#thought = undefined;
    if (!table?.thinking || table.actor === null) return;
    const stop = new AbortController();
    this.#thought = { session: table.session, stop };
    this.#think(table, table.actor, stop.signal).catch(
      (error) => stop.signal.aborted || this.#app.report(error),
    );
  }

  /** @type {(table: Table, program: number, signal: AbortSignal) => Promise<void>} */
  async #think({ session, summary, setup }, program, signal) {
    const [app, name] = [this.#app, summary.names[program]];
    try {
      const [{ action, hurried }] = await Promise.all([
        ask("think", { session, seed: app.seed(), now: Date.now() }, signal),
        // A clock would charge the wait to the computer.
        pause(setup.clock ? 0 : THINKING_TIME),
      ]);
      if (hurried) notify(`${name} reached the time limit, and played its best move so far.`);
      app.conclude(signal, () => this.#act(action, program));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      app.conclude(signal, async () => {
        await app.match.act({ action: "pause" }, program);
        if (!app.match.table.result) {
          this.failure = { session: app.match.table.session, name, cause: error.message };
          notify(`${name} could not move. ${capitalised(error.message.split("\n")[0])}`);
        }
        await app.showPlay();
      });
    }
  }
}
