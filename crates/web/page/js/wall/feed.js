// A tournament and its rooms, as its own stream tells them.

import { pathOf } from "../club/api.js";
import { Refused } from "../refusals.js";
import { Stream } from "../rooms/stream.js";

/** For so long a pairing's last position stays among the live ones. */
const LINGERING_TIME = 5000;

export class Feed {
  /** @type {Api.Tournament | undefined} */
  tournament;
  readAt = 0;
  /** What keeps the tournament from being followed. @type {unknown} */
  trouble;
  /** @type {Map<string, { state: Api.State, at: number }>} */
  #rooms = new Map();
  /** @type {Stream<Api.WallEvent>} */
  #stream;

  /** @param {string} tournament Its id or its code. */
  constructor(tournament) {
    // The server limits the uses of a code, and not those of an id.
    this.#stream = new Stream(
      () => `${pathOf(this.tournament?.tournament ?? tournament)}/events?boards`,
      undefined,
      (heard) => this.#hear(heard),
    );
  }

  /** Connects anew if need be. */
  tend() {
    this.#stream.tend();
  }

  /** The rooms of the pairings under way, or between two rounds those of the last. */
  get rooms() {
    const { pairings = [], round } = this.tournament ?? {};
    const known = pairings.flatMap((pairing) => {
      const room = this.#rooms.get(pairing.room ?? "");
      return room ? [{ ...room, pairing }] : [];
    });
    const live = known.filter(({ pairing }) => pairing.points === null);
    const shown = known.filter(({ pairing, at }) =>
      live.length > 0
        ? pairing.points === null ||
          (Date.now() - at < LINGERING_TIME &&
            (pairing.round === round || this.tournament?.format === "arena"))
        : pairing.round === round,
    );
    return shown.map(({ state }) => state);
  }

  /** @param {Api.WallEvent | Mishap} heard */
  #hear(heard) {
    if (heard.kind === "room") this.#rooms.set(heard.room, { state: heard, at: Date.now() });
    else if (heard.kind === "expired") this.#rooms.delete(heard.room);
    else if (heard.kind === "tournament")
      [this.tournament, this.readAt, this.trouble] = [heard, Date.now(), undefined];
    else if (heard.kind === "lost")
      this.trouble = heard.cause ? new Refused(heard.cause) : new Error("the stream has ended");
  }
}
