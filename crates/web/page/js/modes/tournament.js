// One tournament, for its organiser, its players between their games, and whoever watches.

/** @import { App } from "../app.js" */
import { actInTournament, gamesOf, joinTournament, tournamentOf } from "../club/api.js";
import { LastGame } from "../club/last-game.js";
import { roomToPlayIn } from "../club/own-words.js";
import { poll } from "../club/poll.js";
import { aboutFinishing, aboutLeaving, aboutRemoving, aboutResult } from "../club/questions.js";
import { Screen } from "../club/screen.js";
import { drawPairings, drawStandings } from "../club/standings-view.js";
import { drawBlank, drawTournament } from "../club/tournament-view.js";
import { handOver } from "../files.js";
import { preferences } from "../preferences.js";
import { hasCode, Refused } from "../refusals.js";
import { insist } from "../rooms/api.js";
import { linkToTournament } from "../rooms/links.js";
import { hasBeenHere } from "../rooms/seats.js";
import { byId, expect, update } from "../ui/dom.js";
import { createLinkCard } from "../ui/link-card.js";
import { troubleOf } from "../ui/play-words.js";
import { messageOf } from "../words.js";

const ORGANISER_PAUSE = 2000;
const PAUSE = 5000;
/** The server counts each try of a wrong code. */
const PAUSE_IF_UNKNOWN = 60_000;
/** Both the table and the number of those who ask for it grow with the players. */
const PAUSE_PER_PLAYER = 150;

/** @implements {Mode} */
export class Tournament extends Screen {
  /** @type {Api.Tournament | undefined} */
  #tournament;
  /** The round whose pairings are shown, unless that is the latest. @type {number | undefined} */
  #round;
  #isWhole = false;
  #isUnknown = false;
  #showLink = createLinkCard("tournament-link");
  #name = expect(byId("tournament-join").querySelector("input"), HTMLInputElement);
  #lastGame;

  /** @param {App} app */
  constructor(app) {
    super(app);
    this.#lastGame = new LastGame(app.person);
    byId("tournament-join").addEventListener("submit", (event) => {
      event.preventDefault();
      const problem = expect(byId("tournament-join").querySelector(".problem"), HTMLElement);
      update(problem);
      this.#join(this.#name.value.trim()).catch((error) => update(problem, messageOf(error)));
    });
    const menu = expect(byId("pairings-round"), HTMLSelectElement);
    menu.addEventListener("change", () => {
      this.#round = menu.selectedIndex + 1 < menu.length ? menu.selectedIndex + 1 : undefined;
      this.#show();
    });
  }

  /** @type {Record<string, Task>} */
  actions = {
    room: (button) => this.app.enterRoom(button?.value ?? ""),
    start: () => this.inBackground(this.#send({ action: "start" })),
    return: () => this.inBackground(this.#join()),
    download: () => this.inBackground(this.#download()),
    finish: () => this.#ask(aboutFinishing),
    withdraw: () => this.#ask(aboutLeaving),
    remove: (button) =>
      this.#ask(({ players }, send) => {
        const player = players.get(button?.value ?? "");
        return player && aboutRemoving(player, send);
      }),
    correct: (button) =>
      this.#ask((attended, send) => {
        const pairing = attended.tournament.pairings.find(({ room }) => room === button?.value);
        return pairing && aboutResult(attended, pairing, send);
      }),
    challenge: (button) =>
      this.app.friendDialog.open(this.#attended?.players.get(button?.value ?? "")),
    "whole-table": () => {
      this.#isWhole = true;
      this.#show();
    },
    review: () => {
      const { subject } = this.#lastGame;
      if (subject)
        Object.assign(this.app.state, { mode: "review", review: { ...subject, picked: true } });
      return this.app.draw();
    },
  };

  get #id() {
    return this.app.state.tournament ?? "";
  }

  /** @returns {Attended | undefined} */
  get #attended() {
    const tournament = this.#tournament;
    if (!tournament) return undefined;
    const { me, tournaments } = this.app.person;
    const players = new Map(tournament.standings.map((player) => [player.person, player]));
    const own = tournaments.get(tournament.tournament);
    const standing = own?.standing ?? players.get(me?.person ?? "");
    return { tournament, players, own, standing, organises: tournament.organiser === me?.person };
  }

  /** @returns {LinkParts} */
  link() {
    return { ...super.link(), tournament: this.#id };
  }

  async draw() {
    if (this.#tournament?.tournament !== this.#id) {
      [this.#tournament, this.#round, this.#isWhole] = [undefined, undefined, false];
      update(byId("tournament-trouble"));
      drawBlank("Connecting…");
    }
    this.#name.defaultValue = preferences.name;
    this.#show();
    this.app.search(async (signal) => {
      const hurry = poll(
        () => this.#load(signal),
        () => this.#pause,
        signal,
      );
      this.app.person.listen(({ kind }) => {
        if (kind !== "me" && kind !== "tournament") return;
        hurry();
        this.#show();
      }, signal);
      signal.addEventListener("abort", () => this.#lastGame.show(undefined));
    });
  }

  get #pause() {
    if (this.#isUnknown) return PAUSE_IF_UNKNOWN;
    const { organises, tournament } = this.#attended ?? {};
    return organises
      ? ORGANISER_PAUSE
      : Math.max(PAUSE, (tournament?.players ?? 0) * PAUSE_PER_PLAYER);
  }

  /** @param {AbortSignal} signal */
  async #load(signal) {
    const [id, before] = [this.#id, this.#tournament];
    try {
      // A player must not be asked to join while it is not yet known who they are.
      if (hasBeenHere()) await this.app.person.identity();
      const tournament = await tournamentOf(id);
      if (signal.aborted) return;
      update(byId("tournament-trouble"));
      // The answer to an action may have overtaken this one.
      if (this.#tournament === before) this.#take(tournament);
      if (id !== tournament.tournament) this.app.run(() => this.#goByItsId(id, tournament));
    } catch (error) {
      if (signal.aborted) return;
      update(byId("tournament-trouble"), troubleOf(error));
      this.#isUnknown = hasCode(error, "no-such-tournament", "no-such-code");
      if (!this.#isUnknown) return;
      this.#tournament = undefined;
      drawBlank("No such tournament");
    }
  }

  /** @type {(code: string, tournament: Api.Tournament) => void} */
  #goByItsId(code, { tournament }) {
    if (this.#id === code) this.app.state.tournament = tournament;
    this.app.keep();
  }

  /** @param {Api.Tournament} tournament */
  #take(tournament) {
    [this.#tournament, this.#isUnknown] = [tournament, false];
    this.#show();
  }

  #show() {
    const attended = this.#attended;
    if (!attended || this.app.mode !== this) return;
    const { tournament, organises, own } = attended;
    drawTournament(attended, this.app.settings);
    drawStandings(attended, this.#isWhole || organises);
    drawPairings(attended, this.#round, this.#isWhole);
    if (organises) this.#showLink(linkToTournament(tournament.tournament, this.app.settings));
    this.#lastGame.show(roomToPlayIn(attended) ? undefined : (own?.last_room ?? undefined));
  }

  /** @param {string} [name] A player who comes back keeps theirs. */
  async #join(name) {
    const [{ person }, id] = [this.app, this.#id];
    const joined = await insist(async () =>
      joinTournament((await person.identity()).token, id, name),
    );
    if (name) person.takeName(name);
    if (id === this.#id) this.#take(joined);
  }

  /** @param {Api.TournamentAct} act */
  async #send(act) {
    const id = this.#id;
    const changed = await actInTournament((await this.app.person.identity()).token, id, act);
    if (id === this.#id) this.#take(changed);
  }

  /** @param {(attended: Attended, send: import("../club/questions.js").Send) => import("../ui/question-dialog.js").Question | undefined} questionOf */
  #ask(questionOf) {
    const attended = this.#attended;
    const question = attended && questionOf(attended, (act) => this.#send(act));
    if (question) this.app.question.ask(question);
  }

  async #download() {
    const games = await gamesOf(this.#id);
    if (games.size === 0) throw new Refused("no game has ended yet.");
    handOver(games);
  }
}
