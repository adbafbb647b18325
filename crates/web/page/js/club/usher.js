// Leads a tournament's player to each of their games, and back to the table after the last of a pairing.

/** @import { App } from "../app.js" */
import { dismiss, notify } from "../ui/notice.js";
import { bell } from "../ui/sound.js";
import { joinTournament } from "./api.js";

/** For so long a pairing's last position stays on the board. */
const LINGERING_TIME = 3000;
/** A phone that wakes up may need this long to hear how things stand. */
const WAKING_TIME = 20_000;

/** @type {(room: Api.State) => string} */
const gameKey = ({ room, game }) => `${room} ${game}`;

export class Usher {
  /** Each game is opened once, so that a player can look elsewhere. @type {Set<string>} */
  #opened = new Set();
  /** The rooms to lead out of when their pairings end. @type {Set<string | undefined>} */
  #entered = new Set();
  /** The last room that had to wait for another game. */
  #offered = "";
  #shownAt = Date.now();
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.person.listen(({ kind }) => {
      if (kind === "me" && Date.now() - this.#shownAt < WAKING_TIME) this.#comeBack();
      if (kind === "me" || kind === "room") app.run(() => this.#lead());
    });
    document.addEventListener("visibilitychange", () => {
      this.#shownAt = Date.now();
      this.#comeBack();
      app.run(() => this.#lead());
    });
  }

  /** Opens a game that has begun, unless a timed one is on the board. It says whether it did. @param {string} room */
  async leadTo(room) {
    const app = this.#app;
    const isShown = (/** @type {string | undefined} */ room) =>
      app.state.mode === "play" && app.state.room === room;
    if (isShown(room)) return true;
    const busy = app.person.rooms.get(app.state.room ?? "");
    if (busy?.status === "playing" && (busy.clock || busy.pairing) && isShown(busy.room)) {
      const act = () => app.run(() => app.enterRoom(room));
      if (this.#offered !== room)
        notify("Another game of yours has begun.", { label: "Go to it", act }, "lasting");
      this.#offered = room;
      return false;
    }
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    dismiss();
    if (this.#offered === room) dismiss("lasting");
    bell();
    await app.enterRoom(room);
    scrollTo(0, 0);
    return true;
  }

  async #lead() {
    const { person, state } = this.#app;
    if (document.hidden) return;
    const due = [...person.rooms.values()].find(
      (room) => room.pairing && !room.pairing.ended && !this.#opened.has(gameKey(room)),
    );
    if (due) {
      this.#entered.add(due.room);
      if (await this.leadTo(due.room)) this.#opened.add(gameKey(due));
    }
    const shown = person.rooms.get(state.room ?? "");
    if (shown?.pairing?.ended && this.#entered.delete(shown.room))
      setTimeout(() => this.#app.run(() => this.#leadOut(shown)), LINGERING_TIME);
  }

  /** @param {Api.OwnState} ended */
  #leadOut({ room, pairing }) {
    const { state } = this.#app;
    if (pairing && state.mode === "play" && state.room === room)
      return this.#app.enterTournament(pairing.tournament);
  }

  /** Whoever opens the page or returns to it is no longer absent, and has left no pairing behind. */
  async #comeBack() {
    const app = this.#app;
    if (document.hidden) return;
    app.run(() => this.#entered.add(app.state.room));
    for (const { tournament, standing, status } of app.person.tournaments.values()) {
      if (status === "over" || standing?.status !== "absent") continue;
      // If this fails, the tournament's own button is still there.
      await app.person
        .identity()
        .then(({ token }) => joinTournament(token, tournament))
        .catch(() => {});
    }
  }
}
