// The quick match that this tab waits for. The server forgets a seek when it restarts, and this does not.

/** @import { App } from "../app.js" */
import { hasCode, Refused } from "../refusals.js";
import { DISMISS, notify } from "../ui/notice.js";
import { messageOf } from "../words.js";
import { addSeek, seekOf, withdrawSeek } from "./api.js";

/** A tournament's game ends the wait for any other. @type {(room: Api.OwnState) => boolean} */
const isPaired = ({ pairing, seat }) => seat !== null && pairing?.ended === false;

export class Seeker {
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    // In the app's queue, the answer that names a seek comes before any news of it.
    app.person.listen((heard) => {
      if (heard.kind === "seek") app.run(() => this.#hear(heard));
      else if (heard.kind === "me") this.#inTurn(() => this.#renew());
      else if (heard.kind === "room" && isPaired(heard)) this.#inTurn(() => this.cancel());
    });
  }

  /** @param {SeekWish} wish */
  async seek(wish) {
    const { person } = this.#app;
    await this.cancel();
    const { token } = await person.identity();
    const rooms = [...person.rooms.keys()];
    const { seek, room } = await addSeek(token, wish);
    person.takeName(wish.name);
    if (room) await this.#end(room);
    else this.#note({ id: seek, wish, rooms });
  }

  async cancel() {
    const { state, person } = this.#app;
    if (!state.seek) return;
    const sought = await withdrawSeek((await person.identity()).token, state.seek.id).catch(
      (error) =>
        // A server that is away has forgotten the seek, or soon will.
        error instanceof Refused && !hasCode(error, "no-such-seek")
          ? Promise.reject(error)
          : undefined,
    );
    await this.#end(sought?.room ?? null);
  }

  /** @param {Api.Sought} sought */
  #hear({ seek, room }) {
    if (seek === this.#app.state.seek?.id) return this.#end(room);
  }

  /** After a gap in the stream, the seek may have been met, or lost. */
  async #renew() {
    const { state, person } = this.#app;
    if (!state.seek) return;
    const { id, wish, rooms } = state.seek;
    try {
      const { room } = await seekOf((await person.identity()).token, id);
      if (room) await this.#end(room);
    } catch (error) {
      if (!hasCode(error, "no-such-seek")) throw error;
      const met = [...person.rooms.values()].find(
        ({ room, status }) => status === "playing" && !rooms.includes(room),
      );
      await this.#end(met?.room ?? null);
      if (!met) await this.seek(wish);
    }
  }

  /** A lost connection needs no word, since the stream will come back and say so. @param {() => unknown} task */
  #inTurn(task) {
    this.#app.attempt(task).catch((error) => {
      if (!(error instanceof Refused)) return;
      this.#note(undefined);
      notify(messageOf(error), DISMISS);
    });
  }

  /** @param {string | null} room */
  async #end(room) {
    this.#note(undefined);
    if (room) await this.#app.usher.leadTo(room);
  }

  /** @param {State["seek"]} seek */
  #note(seek) {
    this.#app.state.seek = seek;
    this.#app.keep();
    this.#app.calls.draw();
  }
}
