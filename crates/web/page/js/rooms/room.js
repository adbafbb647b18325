// The match in a room. The server owns it, and this asks and listens.

/** @import { Person } from "./person.js" */
import { ask } from "../engine.js";
import { hasCode, Refused } from "../refusals.js";
import { markedName } from "../words.js";
import { actIn, insist, joinRoom, stateOf } from "./api.js";
import { presentSeats } from "./seats.js";

const RETRY_TIME = 2000;

/** A room's table, with its bots marked. @type {(session: Api.SessionCopy, players: Api.Player[]) => Promise<Table>} */
export async function tableOf(session, players) {
  const table = await ask("table", session);
  const names = table.summary.names.map((name, player) => markedName({ ...players[player], name }));
  return { ...table, summary: { ...table.summary, names } };
}

/**
 * @typedef {object} RoomListener
 * @property {(before?: Api.OwnState) => void} onChange It gets the state that a new one has replaced.
 * @property {(error: unknown, wasMove: boolean) => void} onFailure
 */

/** @implements {Transport} */
export class Room {
  /** Until the room has been heard from, it has neither. @type {Table | undefined} */
  table;
  /** @type {Api.OwnState | undefined} */
  state;
  readAt = 0;
  /** What keeps the room from being followed. @type {unknown} */
  trouble;
  /** The move that is shown before the server has taken it. @type {{ turn: number, column: number } | undefined} */
  pending;
  /** Resolves once the last action has been answered. @type {Promise<unknown>} */
  answered = Promise.resolve();
  /** No state below this version counts. A server that comes back may have gone back to a backup. */
  #version = 0;
  /** Grows when all that was asked before is outdated. */
  #epoch = 0;
  #retry = 0;
  #closed = new AbortController();
  #person;
  #listener;

  /** @param {string} id Or the room's code. @param {Person} person @param {RoomListener} listener */
  constructor(id, person, listener) {
    this.name = id;
    this.id = id;
    this.#person = person;
    this.#listener = listener;
    person.listen((heard) => this.#notice(heard), this.#closed.signal);
    this.load();
  }

  close() {
    this.#closed.abort();
    this.#person.watch(undefined);
    clearTimeout(this.#retry);
  }

  get isGone() {
    return hasCode(this.trouble, "no-such-room", "no-such-code");
  }

  /** Asks for the room afresh. */
  async load() {
    const epoch = ++this.#epoch;
    clearTimeout(this.#retry);
    try {
      const identity = await this.#person.identity();
      await presentSeats(identity, this.id);
      const state = await stateOf(identity.token, this.id);
      if (epoch !== this.#epoch || this.#closed.signal.aborted) return;
      this.id = state.room;
      this.#person.watch(state.seat === null ? state.room : undefined);
      await this.#hear(state, true);
    } catch (error) {
      if (epoch === this.#epoch) this.#suffer(error);
    }
  }

  /** @param {string} name */
  async join(name) {
    await insist(async () => joinRoom((await this.#person.identity()).token, this.id, { name }));
    this.#person.takeName(name);
    await this.load();
  }

  /** It does not wait for the answer, so that the page goes on meanwhile. @param {Action} action */
  async act(action) {
    if (!this.state) return;
    // A player resigns whatever has been played meanwhile.
    const turn = action.action === "resign" ? null : this.state.turn;
    const move =
      action.action === "move" ? { turn: this.state.turn, column: action.column } : undefined;
    this.pending = move ?? this.pending;
    const send = async () => actIn((await this.#person.identity()).token, this.id, action, turn);
    const isOpen = () => this.pending === move;
    // A move names its turn, so a repeat does no harm.
    this.answered = (move ? insist(send, isOpen) : send()).then(
      (state) => this.#hear(state),
      (error) => {
        if (move && !isOpen()) return;
        if (move) this.pending = undefined;
        this.#listener.onFailure(error, Boolean(move));
        this.#changed();
      },
    );
  }

  /** @param {Heard} heard */
  #notice(heard) {
    if (heard.kind === "room" && heard.room === this.id) this.#hear(heard);
    else if (heard.kind === "expired" && heard.room === this.id) this.load();
    else if (heard.kind === "lost") {
      this.trouble = heard.cause ? new Refused(heard.cause) : new Error("the stream has ended");
      this.#changed();
    } else if (heard.kind === "me") {
      this.#version = 0;
      this.load();
    }
  }

  /** @param {Api.OwnState} state @param {boolean} endsTrouble */
  async #hear(state, endsTrouble = false) {
    const heardAt = Date.now();
    if (endsTrouble) this.trouble = undefined;
    if (!state.session || state.version < this.#version) return this.#changed();
    this.#version = state.version;
    try {
      const table = await tableOf(state.session, state.players);
      if (state.version < this.#version) return;
      const before = this.state;
      [this.state, this.table, this.readAt] = [state, table, heardAt];
      if (state.turn !== this.pending?.turn || !table.hasTurn) this.pending = undefined;
      this.#changed(before);
    } catch (error) {
      this.#suffer(error);
    }
  }

  /** @param {unknown} error */
  #suffer(error) {
    this.trouble = error;
    if (this.isGone) [this.state, this.table, this.pending] = [undefined, undefined, undefined];
    else if (!this.#closed.signal.aborted) {
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.load(), RETRY_TIME);
    }
    this.#changed();
  }

  /** @param {Api.OwnState} [before] */
  #changed(before) {
    if (!this.#closed.signal.aborted) this.#listener.onChange(before);
  }
}
