// The card with the story of a player's last game. A game that is under way has none.

import { stateOf } from "../rooms/api.js";
/** @import { Person } from "../rooms/person.js" */
import { tableOf } from "../rooms/room.js";
import { Study, subjectOf } from "../study.js";
import { byId, discIcon, html } from "../ui/dom.js";
import { colour } from "../words.js";

/** The story names the players by their colours. @type {(name: string, index: number) => HTMLElement} */
const sideOf = (name, index) =>
  html("span", {}, discIcon(index + 1), ` ${colour(index + 1)}: `, html("bdi", {}, name));

/** The last game with a move in a room whose pairing has ended. @type {(person: Person, room: string) => Promise<Subject | undefined>} */
async function lastGameIn(person, room) {
  const { session, pairing, players } = await stateOf((await person.identity()).token, room);
  if (!session || !pairing?.ended) return undefined;
  const table = await tableOf(session, players);
  const game = table.summary.games.findLastIndex(({ length }) => length > 0);
  return game < 0 ? undefined : subjectOf({ ...table, player: table.own ?? undefined }, game);
}

export class LastGame {
  /** @type {Subject | undefined} */
  subject;
  /** The room that is being told, or has been. @type {{ room: string, stop: AbortController } | undefined} */
  #telling;
  #person;

  /** @param {Person} person */
  constructor(person) {
    this.#person = person;
  }

  /** @param {string | undefined} room */
  show(room) {
    if (room === this.#telling?.room) return;
    this.#telling?.stop.abort();
    const telling = room === undefined ? undefined : { room, stop: new AbortController() };
    [this.#telling, this.subject, byId("last-game").hidden] = [telling, undefined, true];
    if (!telling) return;
    this.#tell(telling.room, telling.stop.signal).catch(() => {
      // The next drawing tries again.
      if (this.#telling === telling) this.#telling = undefined;
    });
  }

  /** @type {(room: string, signal: AbortSignal) => Promise<void>} */
  async #tell(room, signal) {
    const subject = await lastGameIn(this.#person, room);
    if (!subject || signal.aborted) return;
    [this.subject, byId("last-game").hidden] = [subject, false];
    byId("last-game-sides").replaceChildren(...subject.names.map(sideOf));
    byId("last-game-story").textContent = "Working out the story…";
    const story = await (await Study.of(subject)).finish(signal);
    if (!signal.aborted) byId("last-game-story").textContent = story.summary;
  }
}
