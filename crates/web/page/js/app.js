// Owns the state, runs one change to it at a time, and cancels the searches that a change outdates.

import { pathOf } from "./address.js";
import { Calls } from "./club/calls.js";
import { Seeker } from "./club/seeker.js";
import { Usher } from "./club/usher.js";
import { draft, onLibraryChange } from "./library.js";
import { begin, Match } from "./match.js";
import { Analysis } from "./modes/analysis.js";
import { Club } from "./modes/club.js";
import { Editor } from "./modes/editor.js";
import { Learn } from "./modes/learn.js";
import { Play } from "./modes/play.js";
import { Practice } from "./modes/practice.js";
import { Puzzles } from "./modes/puzzles.js";
import { Review } from "./modes/review.js";
import { Tournament } from "./modes/tournament.js";
import { linkedTheme } from "./preferences.js";
import { Refused } from "./refusals.js";
import { isUnfinished } from "./results.js";
import { Person } from "./rooms/person.js";
import { Room } from "./rooms/room.js";
import { HOME } from "./root.js";
import { byId } from "./ui/dom.js";
import { noteShownHelp, openFairly } from "./ui/fair-warning.js";
import { FriendDialog } from "./ui/friend-dialog.js";
import { DISMISS, notify } from "./ui/notice.js";
import { QuestionDialog } from "./ui/question-dialog.js";
import { announce, announceFailure, drawTurns } from "./ui/room-news.js";
import { Stage } from "./ui/stage.js";
import { YourGames } from "./ui/your-games.js";
import { messageOf, sentences } from "./words.js";

/** The version of the state that a tab keeps in its history. */
export const STATE_VERSION = 2;

export class App {
  /** The address of a link that could not be opened, which stays until something is done. */
  brokenLink = "";
  person = new Person();
  question = new QuestionDialog();
  /** While a room is open, it stands in for the match. @type {Room | undefined} */
  room;
  /** Awaited when a match begins from its setup, a moment at which a reload costs nothing. */
  onNewMatch = async () => {};
  #queue = Promise.resolve();
  #searches = new AbortController();
  #seeds = 0;
  /** Whether a failure has left the page unfinished, so that it must be drawn again. */
  #stalled = false;

  /** @param {Settings} settings @param {Table} table The match that the settings describe. */
  constructor(settings, table) {
    this.settings = settings;
    /** @type {State} */
    this.state = {
      mode: "play",
      entry: draft(table, JSON.stringify(settings.setup)),
      next: null,
      analysis: { rules: table.board.rules, moves: [], cursor: 0, source: "" },
      editor: { stacks: [], brush: 1 },
      isPlaying: false,
      review: null,
      puzzle: null,
    };
    this.match = new Match(this, table);
    this.stage = new Stage((column, row) => this.run(() => this.#choose(column, row)));
    this.friendDialog = new FriendDialog(this);
    this.usher = new Usher(this);
    this.seeker = new Seeker(this);
    this.calls = new Calls(this);
    this.modes = {
      play: new Play(this),
      analysis: new Analysis(this),
      editor: new Editor(this),
      review: new Review(this),
      puzzles: new Puzzles(this),
      practice: new Practice(this),
      learn: new Learn(this),
      club: new Club(this),
      tournament: new Tournament(this),
    };
    this.yourGames = new YourGames(this);
    this.person.listen(() => drawTurns(this));
    onLibraryChange(() => this.run(async () => (await this.match.catchUp()) && this.showPlay()));
  }

  /** Where the game in Play is played. @returns {Transport} */
  get transport() {
    return this.room ?? this.match;
  }

  /** @returns {Mode} */
  get mode() {
    return this.modes[this.state.mode];
  }

  /** Runs `task` after those before it, and reports its failure. @param {Task} task */
  run(task) {
    return this.attempt(task).catch((error) => this.report(error));
  }

  /** Runs `task` after those before it. If it fails, the state is as it was. @param {Task} task */
  attempt(task) {
    const turn = this.#queue.then(async () => {
      const [state, { table }] = [structuredClone(this.state), this.match];
      try {
        await task();
      } catch (error) {
        [this.state, this.match.table] = [state, table];
        throw error;
      }
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  /**
   * Starts work that lasts until the next `draw`.
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   */
  search(work) {
    const { signal } = this.#searches;
    work(signal).catch((error) => signal.aborted || this.report(error));
  }

  /**
   * Lets a search change the state, unless it is outdated by then.
   * @type {(signal: AbortSignal, task: Task) => void}
   */
  conclude(signal, task) {
    this.run(() => (signal.aborted ? undefined : task()));
  }

  cancelSearches() {
    this.#searches.abort();
    this.#searches = new AbortController();
  }

  /** Shows the state and keeps it for a reload. */
  async draw() {
    this.cancelSearches();
    const { mode } = this.state;
    this.#followRoom();
    await this.modes.play.tend();
    await this.mode.draw();
    noteShownHelp(this);
    this.#stalled = false;
    const focusedPanel = document.activeElement?.closest(".panel");
    for (const name of Object.keys(this.modes)) byId(name).hidden = name !== mode;
    for (const tab of document.querySelectorAll("nav [data-mode]"))
      tab.ariaCurrent = String(tab.getAttribute("data-mode") === this.mode.link().mode);
    if (focusedPanel?.hasAttribute("hidden"))
      /** @type {HTMLElement | null} */ (byId(mode).querySelector("button:not([hidden])"))?.focus({
        preventScroll: true,
      });
    this.keep();
  }

  /** Shows a change of the game in Play, without disturbing another tab of the page. */
  async showPlay() {
    if (this.state.mode === "play") return this.draw();
    this.#followRoom();
    await this.modes.play.tend();
    this.keep();
  }

  /** Tells somebody in another tab of the page what has happened in Play. @param {string} news */
  callBack(news) {
    const label = this.room ? "Go to the room" : "Go to the game";
    notify(news, { label, act: () => this.run(() => this.enter("play")) });
  }

  #followRoom() {
    const { state } = this;
    // A room that was named by its code goes by its id once that is known.
    if (this.room && this.room.name === state.room) state.room = this.room.id;
    if (this.room?.id !== state.room) {
      this.room?.close();
      this.room =
        state.room === undefined
          ? undefined
          : new Room(state.room, this.person, {
              onChange: (before) => {
                if (before) announce(this, before);
                this.run(() => this.showPlay());
              },
              onFailure: announceFailure,
            });
    }
    drawTurns(this);
    this.calls.draw();
  }

  /** @param {string} room */
  async enterRoom(room) {
    Object.assign(this.state, { mode: "play", room });
    await this.draw();
    this.stage.reveal();
  }

  /** @param {string} tournament Its id or its code. */
  async enterTournament(tournament) {
    const { room, state } = this;
    if (room?.state?.pairing?.ended || room?.state?.seat === null) state.room = undefined;
    Object.assign(state, { mode: "tournament", tournament });
    await this.draw();
    scrollTo(0, 0);
  }

  /** @param {ModeName} mode */
  async enter(mode) {
    const { drill } = this.state;
    if (mode === "puzzles" && drill) return this.modes.practice.begin(drill.source, drill.exercise);
    if (mode === this.state.mode) return;
    /** @type {Mode} */
    const next = this.modes[mode];
    // What the tab would show is known only once it is ready, and the person may yet stay.
    const { analysis, review } = this.state;
    await next.enter?.(this.mode);
    const [help, ready] = [
      next.gives?.(),
      { analysis: this.state.analysis, review: this.state.review },
    ];
    Object.assign(this.state, { analysis, review });
    await openFairly(this, help, () => {
      Object.assign(this.state, ready, { mode });
      return this.draw();
    });
  }

  /** Begins a match, and leaves the one before in the library. @param {Origin} origin */
  async start(origin) {
    const { table, notes } = await begin(origin);
    await this.show(this.match.draftOf(table), notes);
    if ("setup" in origin) await this.onNewMatch();
  }

  /**
   * Puts another match on the board, and offers back one that this cuts short.
   * @param {Entry} entry
   * @param {string[]} notes What to know about the new match.
   */
  async show(entry, notes = []) {
    const [previous, room] = [this.state.entry, this.room];
    await this.match.open(entry);
    Object.assign(this.state, { mode: "play", next: null, room: undefined });
    await this.draw();
    this.stage.reveal();
    if (room?.table && room.table.phase !== "over") {
      const seat = room.table.own === null ? "" : ". Your seat is kept, and the game goes on";
      notify(sentences([...notes, `you have left the room${seat}`]), {
        label: "Go back to the room",
        act: () => this.run(() => this.enterRoom(room.id)),
      });
    } else if (
      !room &&
      previous.played &&
      isUnfinished(previous.summary) &&
      previous.id !== entry.id
    )
      this.offerBack(previous, notes);
    else if (notes.length > 0) notify(sentences(notes), DISMISS);
  }

  /** @type {(entry: Entry, notes?: string[]) => void} */
  offerBack(entry, notes = []) {
    notify(sentences([...notes, "your unfinished game is kept under Games"]), {
      label: "Bring it back",
      act: () => this.run(() => this.show(entry)),
    });
  }

  /** Unrelated numbers, which follow from `--seed` if that was given. */
  seed() {
    const { seed } = this.settings;
    return seed === null ? Math.floor(Math.random() * 2 ** 48) : seed + this.#seeds++;
  }

  keep() {
    const link = this.mode.link();
    const extras = { ...link.extras, theme: linkedTheme() };
    const path = this.brokenLink
      ? HOME + this.brokenLink
      : pathOf({ ...link, extras }, this.settings);
    const query = new URL(path, location.href).search;
    this.brokenLink = "";
    try {
      const kept = { version: STATE_VERSION, query, state: this.state };
      history.replaceState(kept, "", path);
    } catch {
      // Safari limits how often the address may change; the next change catches up.
    }
  }

  /** @param {unknown} error */
  report(error) {
    if (error instanceof Refused && !this.stage.busy) return notify(messageOf(error), DISMISS);
    this.#stalled = true;
    this.modes.play.rest();
    this.stage.stall();
    notify(messageOf(error), { label: "Try again", act: () => this.run(() => this.draw()) });
  }

  /** @type {(column: number, row?: number) => Promise<unknown>} */
  async #choose(column, row) {
    if (this.#stalled) {
      const wasPlayable = this.stage.playable;
      await this.draw();
      if (!wasPlayable) return;
    }
    return this.mode.choose(column, row);
  }
}
