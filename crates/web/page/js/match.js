// The match at this screen. The engine decides what an action does, and the library keeps it.

/** @import { App } from "./app.js" */
import { ask } from "./engine.js";
import { draft, find, keep, upToDate } from "./library.js";
import { recall, remember } from "./storage.js";
import { notify } from "./ui/notice.js";

/** These change what is shown, and not what was played. */
const LOOKS = ["undo", "redo", "visit", "pause"];

/** @type {(from: Origin) => Promise<Started>} */
export const begin = (from) => ask("start", { from, now: Date.now() });

/** Whether the library has it from a room or a file, and nobody has played in it here. @type {(entry: Entry) => boolean} */
const isRecord = ({ revision, played }) => revision > 0 && !played;

/** Whether `action` would change what others have played. @type {(record: Entry, table: Table, action: Action) => boolean} */
const rewrites = ({ player }, { summary, gameIndex }, { action }) =>
  player !== undefined ||
  !summary.hasPerson ||
  (action !== "next-game" && Boolean(summary.games[gameIndex]?.result));

/** @implements {Transport} */
export class Match {
  /** How the match stood when the engine was last asked. @type {Table} */
  table;
  /** When that was, which the clocks count down from. */
  readAt = Date.now();
  /** Whether the match can be played now. While it cannot, its clock is charged nothing. */
  #awake = false;
  #app;

  /** @param {App} app @param {Table} table */
  constructor(app, table) {
    this.#app = app;
    this.table = table;
  }

  get #entry() {
    return this.#app.state.entry;
  }

  /** An entry for a match that has just begun. @param {Table} table */
  draftOf(table) {
    return draft(table, JSON.stringify(this.#app.settings.setup));
  }

  /** Puts a match on the board, in its latest state. @param {Entry} entry */
  async open(entry) {
    this.sleep();
    const stored = await find(entry.id);
    const latest = stored && stored.revision > entry.revision ? stored : upToDate(entry);
    // At the time of its last change, so that a clock that was left running has not run out.
    this.table = await this.#ask(latest, null, null, null, latest.changed);
    this.#app.state.entry = latest;
  }

  /** Takes over what another tab has done to the match, and says whether there was anything. */
  async catchUp() {
    const latest = await find(this.#entry.id);
    if (!latest || latest.revision <= this.#entry.revision) return false;
    this.table = await this.#ask(latest, null, null, null, latest.changed);
    this.readAt = latest.changed;
    this.#app.state.entry = latest;
    return true;
  }

  /** Brings the table up to date for play. */
  async wake() {
    await this.catchUp();
    if (!this.#awake || this.table.session !== this.#entry.session) await this.act(null);
  }

  sleep() {
    this.notePresence();
    this.#awake = false;
  }

  /** Notes that a clock is rightly running, in case the page is closed without warning. */
  notePresence() {
    if (this.#awake && this.table.runningClock !== null)
      remember("clock", { id: this.#entry.id, seen: Date.now() });
  }

  /**
   * @param {Action | null} action Null only looks at the clocks.
   * @param {number | null} program The computer player who acts, if it is no person.
   */
  async act(action, program = null) {
    const entry = this.#entry;
    const now = Date.now();
    const { id, seen } = recall("clock", { id: "", seen: 0 });
    const idleSince = this.#awake ? null : Math.max(entry.changed, id === entry.id ? seen : 0);
    let table = await this.#ask(entry, action, program, idleSince, now);
    let next = { ...entry, session: table.session, summary: table.summary, changed: now };
    const isPlay = action !== null && !LOOKS.includes(action.action);
    if (table.session === entry.session) next = entry;
    else if (isRecord(entry) && isPlay && rewrites(entry, this.table, action)) {
      ({ table } = await begin({ copy: table.session }));
      next = { ...draft(table, null), revision: 1, played: now };
      await keep([next]);
      notify("You play on in a copy. The game as it was played stays under Games.");
    } else if (!isRecord(entry) || isPlay) {
      // A match that was only looked at, or only opened by the computer, was not played.
      const isPlayed = action !== null && (program === null || !table.summary.hasPerson);
      if (isPlayed || (entry.revision > 0 && (await find(entry.id)))) {
        next.revision += 1;
        if (action !== null) next.played = now;
        if ((await keep([next])) === "outdated") return this.#giveWay(isPlayed && program === null);
      }
    }
    this.#app.state.entry = next;
    [this.table, this.readAt, this.#awake] = [table, now, true];
  }

  /** Another tab was first. @param {boolean} tell */
  async #giveWay(tell) {
    await this.catchUp();
    this.#awake = true;
    if (tell) notify("This game has gone on in another tab. This is how it stands now.");
  }

  /** @type {(entry: Entry, action: Action | null, program: number | null, idleSince: number | null, now: number) => Promise<Table>} */
  #ask({ session }, action, program, idleSince, now) {
    return ask("act", { session, action, program, idleSince, now });
  }
}
