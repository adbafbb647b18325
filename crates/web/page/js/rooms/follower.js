// Keeps up with a room, through lost connections and restarts of the server.

import { pathOf, RoomRefusal, request, stateOf } from "./api.js";

/** The server says something every 15 seconds, so a longer silence is a broken connection. */
const LONGEST_SILENCE = 35_000;
const RETRY_TIME = 700;
const LONGEST_RETRY_TIME = 4000;
const POLLING_TIME = 3000;
/** A browser has six connections to a server, so a hidden tab polls once this many others stream. */
const MOST_NEWER_STREAMS = 3;

const streams = new BroadcastChannel("connect4.streams");

/** @typedef {{ onState: (state: Api.State, isFresh: boolean) => void, onTrouble: (error: unknown) => void }} Listener */

export class Follower {
  #stopped = new AbortController();
  /** Ends the request or the wait that is under way. */
  #attempt = new AbortController();
  #newerStreams = 0;
  #failures = 0;
  #listener;

  /** @param {string} room @param {string | undefined} token @param {Listener} listener */
  constructor(room, token, listener) {
    this.room = room;
    this.token = token;
    this.#listener = listener;
    const options = { signal: this.#stopped.signal };
    const retry = () => this.#attempt.abort();
    streams.addEventListener(
      "message",
      () => ++this.#newerStreams === MOST_NEWER_STREAMS && document.hidden && retry(),
      options,
    );
    // A phone that wakes up has often lost its connection without a word.
    document.addEventListener(
      "visibilitychange",
      () => (!document.hidden || this.#polls) && retry(),
      options,
    );
    addEventListener("online", retry, options);
    this.#follow();
  }

  stop() {
    this.#stopped.abort();
    this.#attempt.abort();
  }

  get #polls() {
    return document.hidden && this.#newerStreams >= MOST_NEWER_STREAMS;
  }

  async #follow() {
    while (!this.#stopped.signal.aborted) {
      this.#attempt = new AbortController();
      const { signal } = this.#attempt;
      try {
        if (this.#polls) this.#hear(await stateOf(this.room), true);
        else await this.#stream(signal);
      } catch (error) {
        if (signal.aborted) continue;
        this.#failures += 1;
        this.#listener.onTrouble(error);
        if (error instanceof RoomRefusal && [403, 404].includes(error.status)) return;
      }
      const time = this.#polls
        ? POLLING_TIME
        : Math.min(RETRY_TIME * this.#failures, LONGEST_RETRY_TIME);
      await new Promise((resolve) => {
        signal.addEventListener("abort", resolve);
        setTimeout(resolve, time + Math.random() * RETRY_TIME);
      });
    }
  }

  /** @param {AbortSignal} signal */
  async #stream(signal) {
    const attempt = this.#attempt;
    const watch = () => setTimeout(() => attempt.abort(), LONGEST_SILENCE);
    let watchdog = watch();
    this.#newerStreams = 0;
    streams.postMessage(null);
    try {
      const { body } = await request(`${pathOf(this.room)}/events`, { token: this.token, signal });
      const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
      let [unread, isFirst] = ["", true];
      for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
        clearTimeout(watchdog);
        watchdog = watch();
        const lines = (unread + chunk.value).split("\n");
        unread = lines.pop() ?? "";
        for (const line of lines.filter((line) => line.startsWith("data:"))) {
          this.#hear(JSON.parse(line.slice("data:".length)), isFirst);
          isFirst = false;
        }
      }
    } finally {
      clearTimeout(watchdog);
    }
  }

  /** @type {(state: Api.State, isFresh: boolean) => void} */
  #hear(state, isFresh) {
    this.#failures = 0;
    if (!this.#stopped.signal.aborted) this.#listener.onState(state, isFresh);
  }
}
