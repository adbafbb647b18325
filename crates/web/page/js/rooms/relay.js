// One tab holds a person's stream, and passes on to the others all that it hears.
//
// A browser opens only six connections to a server. A home network has no Web Locks, and many phones
// have no shared worker, so the tabs settle it by messages: each asks now and then who holds the
// stream, and takes it over if nobody answers. The latest claim wins.

import { Stream } from "./stream.js";

const BEAT = 500;
const ASKING_INTERVAL = 2000;
/** A hidden tab may ask only once a minute. */
const TAB_MEMORY = 180_000;
const MOST_WATCHED = 100;

/** @type {(rooms: string[]) => string} */
const pathOf = (rooms) => `me/events?session&watch=${rooms.join()}`;

/**
 * @typedef {{ type: "ask", tab: number, room?: string } | { type: "answer" } | { type: "leave" }
 *   | { type: "claim", rank: number } | { type: "heard", heard: Heard }} Message
 */

export class Relay {
  /** The stream, and the rank of the claim to it, while this tab holds it. @type {{ stream: Stream<Api.PersonEvent>, rank: number } | undefined} */
  #held;
  /** When the question was put that nobody has answered yet. @type {number | undefined} */
  #askedAt;
  #answeredAt = 0;
  /** The room that this tab watches without a seat. @type {string | undefined} */
  #room;
  /** The same of the other tabs. @type {Map<number, { room?: string, at: number }>} */
  #tabs = new Map();
  #tab = Math.random();
  #closed = new AbortController();
  #timer = setInterval(() => this.#beat(), BEAT);
  #channel;
  #token;
  #tell;

  /** @param {Api.NewPerson} identity @param {(heard: Heard) => void} tell */
  constructor({ person, token }, tell) {
    this.#token = token;
    this.#tell = tell;
    this.#channel = new BroadcastChannel(`connect4.stream.${person}`);
    this.#channel.onmessage = ({ data }) => this.#receive(data);
    const options = { signal: this.#closed.signal };
    // A phone that wakes up has often lost its connection without a word.
    const reconnect = () => {
      if (document.hidden) return;
      this.#held?.stream.stop();
      this.#beat();
    };
    document.addEventListener("visibilitychange", reconnect, options);
    addEventListener("online", reconnect, options);
    document.addEventListener("freeze", () => this.#leave(), options);
    addEventListener("pagehide", () => this.#leave(), options);
    this.#ask();
  }

  get holdsStream() {
    return this.#held !== undefined;
  }

  /** @param {string | undefined} room */
  watch(room) {
    if (room === this.#room) return;
    this.#room = room;
    if (this.#held) this.#beat();
    else this.#ask();
  }

  close() {
    this.#leave();
    this.#closed.abort();
    this.#channel.close();
    clearInterval(this.#timer);
  }

  #beat() {
    const now = Date.now();
    if (!this.#held && this.#askedAt !== undefined && now - this.#askedAt >= BEAT * 0.8)
      this.#claim();
    if (this.#held) {
      const tabs = [...this.#tabs.values()].filter(({ at }) => now - at < TAB_MEMORY);
      const rooms = new Set(
        [this.#room, ...tabs.map(({ room }) => room)].flatMap((it) => it ?? []),
      );
      this.#held.stream.tend([...rooms].slice(0, MOST_WATCHED));
    } else if (this.#askedAt === undefined && now - this.#answeredAt > ASKING_INTERVAL) this.#ask();
  }

  #ask() {
    this.#askedAt ??= Date.now();
    this.#post({ type: "ask", tab: this.#tab, room: this.#room });
  }

  #claim() {
    /** @type {Stream<Api.PersonEvent>} */
    const stream = new Stream(pathOf, this.#token, (heard) => {
      this.#post({ type: "heard", heard });
      this.#tell(heard);
    });
    [this.#held, this.#askedAt] = [{ stream, rank: Date.now() + this.#tab }, undefined];
    this.#post({ type: "claim", rank: this.#held.rank });
  }

  #leave() {
    if (this.#held) this.#post({ type: "leave" });
    this.#held?.stream.stop();
    // Whatever happens until this tab is answered again passes it by.
    [this.#held, this.#askedAt, this.#answeredAt] = [undefined, undefined, 0];
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "heard") this.#tell(message.heard);
    else if (message.type === "ask") {
      this.#tabs.set(message.tab, { room: message.room, at: Date.now() });
      if (!this.#held) return;
      this.#post({ type: "answer" });
      this.#beat();
    } else if (message.type === "answer") {
      if (this.#answeredAt === 0 && !this.#held) this.#tell({ kind: "behind" });
      [this.#askedAt, this.#answeredAt] = [undefined, Date.now()];
    } else if (!this.#held || (message.type === "claim" && message.rank > this.#held.rank)) {
      this.#held?.stream.stop();
      this.#held = undefined;
      this.#ask();
    }
  }

  /** @param {Message} message */
  #post(message) {
    if (!this.#closed.signal.aborted) this.#channel.postMessage(message);
  }
}
