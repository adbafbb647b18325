// The person at this browser: who they are on this server, their rooms and tournaments, and the news of those.

import { prefer } from "../preferences.js";
import { Refused } from "../refusals.js";
import { meOf, rename } from "./api.js";
import { identify, onIdentitiesChange, putFirst } from "./identities.js";
import { collect } from "./records.js";
import { Relay } from "./relay.js";
import { hasBeenHere, presentSeats } from "./seats.js";

const RETRY_TIME = 3000;

export class Person {
  /** By id, the latest last. @type {Map<string, Api.OwnState>} */
  rooms = new Map();
  /** By id, the latest last. @type {Map<string, Api.OwnTournament>} */
  tournaments = new Map();
  /** The rooms in which a seat is kept for the person, by id. @type {Map<string, Api.State>} */
  challenges = new Map();
  /** @type {Api.Me | undefined} */
  me;
  /** @type {Promise<Api.NewPerson> | undefined} */
  #identity;
  /** @type {Relay | undefined} */
  #relay;
  /** @type {string | undefined} */
  #watched;
  #retry = 0;
  /** What is done in the background, one thing at a time. @type {Promise<unknown>} */
  #chores = Promise.resolve();
  /** @type {Set<(heard: Heard) => void>} */
  #listeners = new Set();

  /** Follows the rooms of a browser that has been here before. A new one gets a person once it needs one. */
  start() {
    onIdentitiesChange(() => this.#identifyAgain());
    if (hasBeenHere()) this.#identifyAgain();
  }

  /** @returns {Promise<Api.NewPerson>} */
  identity() {
    this.#identity ??= this.#connect();
    return this.#identity;
  }

  /** @type {(listener: (heard: Heard) => void, signal?: AbortSignal) => void} */
  listen(listener, signal) {
    this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /** Hears of a room in which the person has no seat. @param {string | undefined} room */
  watch(room) {
    this.#watched = room;
    this.#relay?.watch(room);
  }

  /** @param {Api.NewPerson} identity */
  async become(identity) {
    putFirst(identity);
    await this.#identifyAgain();
    if (this.me?.name) prefer({ name: this.me.name });
  }

  /** Keeps the name that was given in a room for the next, on any device. @param {string} name */
  takeName(name) {
    prefer({ name });
    if (name === (this.me?.name ?? "")) return;
    this.#later(async () => {
      this.me = await rename((await this.identity()).token, name);
    });
  }

  async #connect() {
    try {
      const { token, me } = await identify();
      const identity = { person: me.person, token };
      if (me.person !== this.me?.person) {
        this.#relay?.close();
        this.rooms.clear();
        this.#relay = new Relay(identity, (heard) => this.#hear(heard));
        this.#relay.watch(this.#watched);
        this.#hear({ kind: "me", ...me });
      }
      return identity;
    } catch (error) {
      this.#identity = undefined;
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.identity().catch(() => {}), RETRY_TIME);
      throw error;
    }
  }

  /** A failure is tried again. */
  #identifyAgain() {
    const earlier = this.#identity?.catch(() => {}) ?? Promise.resolve();
    this.#identity = earlier.then(() => this.#connect());
    return this.#identity.catch(() => {});
  }

  /** @param {Heard} heard */
  #hear(heard) {
    if (heard.kind === "unknown") this.#identifyAgain();
    else if (heard.kind === "behind") this.#later(() => this.#catchUp());
    else if (heard.kind === "expired") {
      this.rooms.delete(heard.room);
      this.challenges.delete(heard.room);
    } else if (heard.kind === "room") this.#noteRoom(heard);
    else if (heard.kind === "tournament") this.tournaments.set(heard.tournament, heard);
    else if (heard.kind === "challenge") this.#noteChallenge(heard);
    else if (heard.kind === "me") {
      this.me = heard;
      this.rooms = new Map(heard.rooms.toReversed().map((room) => [room.room, room]));
      this.#noteClub(heard);
      this.#keepBooks(async () => presentSeats(await this.identity()));
      for (const played of heard.games) this.#keepBooks(() => collect(played));
    }
    for (const listener of this.#listeners) listener(heard);
  }

  /** For a tab that joins a stream which is open already. */
  async #catchUp() {
    const me = await meOf((await this.identity()).token);
    if (me.person !== this.me?.person) return;
    for (const room of me.rooms.toReversed()) this.#noteRoom(room);
    this.#noteClub(me);
    for (const listener of this.#listeners) listener({ kind: "me", ...me });
  }

  /** @param {Api.Me} me */
  #noteClub({ tournaments, challenges }) {
    this.tournaments = new Map(tournaments.toReversed().map((own) => [own.tournament, own]));
    this.challenges = new Map(challenges.map((state) => [state.room, state]));
  }

  /** @param {Api.State} state */
  #noteChallenge(state) {
    const isOpen = state.status === "waiting" && !this.rooms.has(state.room);
    if (isOpen) this.challenges.set(state.room, state);
    else this.challenges.delete(state.room);
  }

  /** @param {Api.OwnState} state */
  #noteRoom({ session, ...state }) {
    const { room, seat, version, turn, status, game } = state;
    const known = this.rooms.get(room);
    if (seat === null || (known && known.version > version)) return;
    if (known?.turn !== turn) this.rooms.delete(room);
    this.rooms.set(room, state);
    this.challenges.delete(room);
    const games = status === "over" ? game : game - 1;
    if (games > 0) this.#keepBooks(() => collect({ room, seat, games }));
  }

  /**
   * For what one tab does for all. It is tried again until the server has answered.
   * @param {() => Promise<unknown>} chore
   */
  #keepBooks(chore) {
    const retry = (/** @type {unknown} */ error) =>
      error instanceof Refused || setTimeout(() => this.#keepBooks(chore), RETRY_TIME);
    if (this.#relay?.holdsStream) this.#later(() => chore().catch(retry));
  }

  /** @param {() => Promise<unknown>} chore */
  #later(chore) {
    this.#chores = this.#chores.then(chore).catch(() => {});
  }
}
