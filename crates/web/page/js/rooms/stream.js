// A stream of events, kept up through lost connections and restarts of the server.

import { hasCode } from "../refusals.js";
import { request } from "./api.js";

/** The server says something every 15 seconds, so a longer silence is a broken connection. */
const LONGEST_SILENCE = 35_000;
const RETRY_TIME = 700;
const LONGEST_RETRY_TIME = 4000;

/**
 * It has no timer, since a hidden tab's would hardly run: its owner calls `tend`.
 * @template Event
 */
export class Stream {
  /** @type {{ rooms: string[], stop: AbortController } | undefined} */
  #reading;
  #heardAt = 0;
  #retryAt = 0;
  #failures = 0;
  #pathOf;
  #token;
  #tell;

  /**
   * @param {(rooms: string[]) => string} pathOf
   * @param {string | undefined} token
   * @param {(heard: Event | Mishap) => void} tell
   */
  constructor(pathOf, token, tell) {
    this.#pathOf = pathOf;
    this.#token = token;
    this.#tell = tell;
  }

  /** Connects anew if need be. @param {string[]} rooms Those to watch besides a person's own. */
  tend(rooms = []) {
    const lacksRoom = rooms.some((room) => !this.#reading?.rooms.includes(room));
    if (this.#reading && (lacksRoom || Date.now() - this.#heardAt > LONGEST_SILENCE)) this.stop();
    if (!this.#reading && Date.now() >= this.#retryAt) this.#read(rooms);
  }

  stop() {
    this.#reading?.stop.abort();
    [this.#reading, this.#retryAt] = [undefined, 0];
  }

  /** @param {string[]} rooms */
  async #read(rooms) {
    const stop = new AbortController();
    [this.#reading, this.#heardAt] = [{ rooms, stop }, Date.now()];
    const failure = await this.#listen(rooms, stop.signal).catch((error) => error);
    if (stop.signal.aborted) return;
    const wait = Math.min(RETRY_TIME * this.#failures++, LONGEST_RETRY_TIME);
    [this.#reading, this.#retryAt] = [undefined, Date.now() + wait + Math.random() * RETRY_TIME];
    if (hasCode(failure, "no-such-person")) this.#tell({ kind: "unknown" });
    else if (hasCode(failure, "too-many", "no-such-tournament", "no-such-code"))
      this.#tell({ kind: "lost", cause: failure.message });
    else if (failure) this.#tell({ kind: "lost" });
  }

  /** @type {(rooms: string[], signal: AbortSignal) => Promise<void>} */
  async #listen(rooms, signal) {
    const { body } = await request(this.#pathOf(rooms), { token: this.#token, signal });
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      [this.#heardAt, this.#failures] = [Date.now(), 0];
      const lines = (unread + chunk.value).split("\n");
      unread = lines.pop() ?? "";
      for (const line of lines.filter((line) => line.startsWith("data:")))
        this.#tell(JSON.parse(line.slice("data:".length)));
    }
  }
}
