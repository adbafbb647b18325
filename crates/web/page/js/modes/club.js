// The Club tab: tournaments, and on a server with a lobby also quick matches, bots, games and the ladder.

/** @import { App } from "../app.js" */
import { STANDARD } from "../address.js";
import { ladderOf, lobbyOf } from "../club/api.js";
import { drawLadder, drawLobby, drawTournaments } from "../club/lobby-view.js";
import { poll } from "../club/poll.js";
import { Screen } from "../club/screen.js";
import { TournamentDialog } from "../club/tournament-dialog.js";
import { prefer, preferences } from "../preferences.js";
import { meOf } from "../rooms/api.js";
import { followTyped } from "../rooms/arrival.js";
import { hasBeenHere } from "../rooms/seats.js";
import { byId, expect, update } from "../ui/dom.js";
import { troubleOf } from "../ui/play-words.js";

const LOBBY_PAUSE = 3000;
const LADDER_PAUSE = 30_000;

/** @implements {Mode} */
export class Club extends Screen {
  /** @type {Api.Lobby} */
  #lobby = { seeks: [], bots: [], tournaments: [], games: [] };
  /** @type {Api.Rung[]} */
  #ratings = [];
  #form = expect(byId("quick-match"), HTMLFormElement);
  #name = expect(this.#form.elements.namedItem("name"), HTMLInputElement);
  #dialog;

  /** @param {App} app */
  constructor(app) {
    super(app);
    this.#dialog = new TournamentDialog(app);
    byId("club-tab").hidden = !app.settings.rooms;
    for (const part of document.querySelectorAll("[data-lobby]"))
      part.toggleAttribute("hidden", !app.settings.rooms?.hasLobby);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const fields = new FormData(this.#form);
      this.#seek({
        ...STANDARD,
        swap: null,
        clock: String(fields.get("clock")) || null,
        rated: fields.has("rated"),
      });
    });
    // A challenge asks for the name too.
    this.#name.addEventListener("change", () => prefer({ name: this.#name.value.trim() }));
    const code = expect(byId("club-code").querySelector("input"), HTMLInputElement);
    byId("club-code").addEventListener("submit", (event) => {
      event.preventDefault();
      this.inBackground(followTyped(app, code.value.trim(), "tournament"));
    });
  }

  /** @type {Record<string, Task>} */
  actions = {
    "new-tournament": () => this.#dialog.show(),
    tournament: (button) => this.app.enterTournament(button?.value ?? ""),
    room: (button) => this.app.enterRoom(button?.value ?? ""),
    meet: (button) => {
      const seek = this.#lobby.seeks.find(({ seek }) => seek === button?.value);
      if (seek && this.#form.reportValidity()) this.#seek(seek);
    },
    challenge: (button) => {
      const members = [...this.#lobby.bots, ...this.#lobby.seeks, ...this.#ratings];
      this.app.friendDialog.open(members.find(({ person }) => person === button?.value));
    },
  };

  async draw() {
    const { app } = this;
    this.#name.value ||= preferences.name;
    this.#show();
    app.search(async (signal) => {
      app.person.listen(() => this.#show(), signal);
      if (!app.settings.rooms?.hasLobby) return;
      poll(
        () => this.#loadLobby(),
        () => LOBBY_PAUSE,
        signal,
      );
      // The lobby tells of a lost connection.
      const hurry = poll(
        () => this.#loadLadder().catch(() => hurry()),
        () => LADDER_PAUSE,
        signal,
      );
    });
  }

  async #loadLobby() {
    try {
      this.#lobby = await lobbyOf();
      update(byId("club-trouble"));
      this.#show();
    } catch (error) {
      update(byId("club-trouble"), troubleOf(error));
    }
  }

  async #loadLadder() {
    const me = hasBeenHere() ? await meOf((await this.app.person.identity()).token) : undefined;
    this.#ratings = (await ladderOf()).ratings;
    drawLadder(this.#ratings, me?.rating ?? null);
  }

  #show() {
    const { tournaments, me, rooms } = this.app.person;
    drawTournaments([...tournaments.values()].reverse(), this.#lobby.tournaments);
    drawLobby(this.#lobby, me?.person, rooms);
  }

  /** @param {Api.Settings & { rated: boolean }} terms */
  #seek({ columns, rows, connect, seats, clock, swap, rated }) {
    const fields = new FormData(this.#form);
    const own = { name: this.#name.value.trim(), public: fields.has("public") };
    const wish = { columns, rows, connect, seats, clock, swap, rated, ...own };
    this.inBackground(this.app.attempt(() => this.app.seeker.seek(wish)));
  }
}
