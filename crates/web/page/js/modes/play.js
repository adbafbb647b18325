// A game or a match between any people and computer players, at this screen or in a room.

/** @import { App } from "../app.js" */
import { STANDARD } from "../address.js";
import { PairingLine } from "../club/pairing-line.js";
import { ask } from "../engine.js";
import { Opponents } from "../opponents.js";
import { lineOf, shown } from "../positions.js";
import { followGame, gameKey, noteHelpInGame, standingOf, watchGame } from "../rated-games.js";
import { Refused } from "../refusals.js";
import { onChangeElsewhere } from "../storage.js";
import { subjectOf } from "../study.js";
import { Clocks } from "../ui/clocks.js";
import { drawDebrief, drawFailure } from "../ui/debrief.js";
import { byId, html } from "../ui/dom.js";
import { Help } from "../ui/help.js";
import { Levels } from "../ui/levels.js";
import { pause } from "../ui/motion.js";
import { notify } from "../ui/notice.js";
import { arrangePanel, drawPanel } from "../ui/play-panel.js";
import { captionOf, challengeWords, obstacleIn, statusOf, troubleOf } from "../ui/play-words.js";
import { RoomCards } from "../ui/room-cards.js";
import { SetupDialog } from "../ui/setup-dialog.js";
import { sentences } from "../words.js";

const EMPTY = { rules: STANDARD, moves: [] };
/** A click waits this long for the answer to the move before it. */
const CLICK_PATIENCE = 1500;
/** The actions that are nothing but the press of a button with their name. */
const PLAIN_ACTIONS = /** @type {const} */ ([
  "swap",
  "stay",
  "offer-draw",
  "offer-undo",
  "offer-rematch",
  "accept",
  "decline",
  "withdraw",
  "abort",
  "claim",
  "undo",
  "redo",
  "pause",
  "resume",
  "next-game",
]);

/** @implements {Mode} */
export class Play {
  /** The rating that a game has just led to, and the state of the match at its end. */
  #rating = { session: "", text: "" };
  #clocks = new Clocks();
  #pairingLine = new PairingLine();
  #standing = html("p", { id: "standing", class: "footnote" });
  #app;
  #help;
  #levels;
  #opponents;
  #roomCards;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#help = new Help(
      app,
      (aid) => this.#noteHelp(aid),
      () => this.#watch(),
    );
    this.#levels = new Levels(app);
    this.#opponents = new Opponents(app, (action, program) => this.#act(action, program));
    this.#roomCards = new RoomCards(app);
    const setup = new SetupDialog(app);
    arrangePanel(app.settings);
    byId("players-note").after(this.#standing);
    onChangeElsewhere("attempts", () => this.#drawStanding());
    addEventListener("pagehide", () => app.match.notePresence());
    /** @type {Record<string, Task>} */
    this.actions = {
      ...Object.fromEntries(PLAIN_ACTIONS.map((action) => [action, () => this.#act({ action })])),
      ...this.#roomCards.actions,
      resign: () => this.#resign(),
      react: (button) =>
        this.#act({ action: "react", reaction: /** @type {Reaction} */ (button?.value) }),
      hint: () => this.#help.hint(shown(this.line()), captionOf(app.match.table)),
      restart: () => app.start({ setup: this.#levels.nextSetup }),
      rematch: () =>
        app.start({
          setup: { ...this.#levels.nextSetup, starter: app.match.table.rematch.starter },
        }),
      promote: () => this.#levels.promote(),
      review: () => app.enter("review"),
      setup: () => setup.open(this.#levels.nextSetup),
      friend: () => app.friendDialog.open(),
      "your-games": () => app.yourGames.open(),
    };
  }

  /** The table, unless it is that of a room's live game, which gets no help. */
  get #tableToStudy() {
    const { table } = this.#app.transport;
    return table?.inRoom && table.phase !== "over" ? undefined : table;
  }

  line() {
    const table = this.#tableToStudy;
    return table
      ? { rules: table.board.rules, moves: table.moves, cursor: table.board.discs.length }
      : lineOf(EMPTY);
  }

  /** The game to review. @returns {Subject | undefined} */
  subject() {
    const table = this.#tableToStudy;
    if (!table?.inRoom) return table && subjectOf(this.#app.state.entry, Infinity);
    return {
      ...subjectOf({ ...table, player: table.own ?? undefined }, Infinity),
      foreign: table.own === null,
    };
  }

  /** @returns {LinkParts} */
  link() {
    const { state, match } = this.#app;
    if (state.room) return { ...EMPTY, mode: "play", room: state.room };
    const { linkedPlayers, linkTerms, actor, hasTurn, thinking } = match.table;
    const { id, revision, player } = state.entry;
    // With its id, another tab opens this very match. That of a room's game would give the room away.
    const game = revision > 0 && player === undefined && id;
    const extras = { ...linkTerms, paused: actor !== null && !hasTurn && !thinking && 1, game };
    return { ...shown(this.line()), mode: "play", players: linkedPlayers, extras };
  }

  /** @returns {Stake} */
  stake() {
    const { state, match } = this.#app;
    return {
      id: gameKey(state.entry, match.table),
      cost: "This shows the position of your game, so that game will not be rated.",
      forfeit: (aid) => this.#noteHelp(aid),
    };
  }

  /** Stops the match at this screen, and its clocks, while it cannot be played. */
  rest() {
    this.#app.match.sleep();
    this.#opponents.tend(undefined);
    if (!this.#app.room) this.#clocks.stop();
  }

  /** Keeps the clocks and the computers going. Another tab of the page does not stop a timed game. */
  async tend() {
    const { state, match, room } = this.#app;
    const isShown = state.mode === "play";
    state.isPlaying = !room && (isShown || state.isPlaying);
    if (state.isPlaying) await match.wake();
    else this.rest();
    this.#watch();
    const { table, readAt } = this.#app.transport;
    const isTicking = Boolean(room || state.isPlaying) && typeof table?.runningClock === "number";
    if (state.isPlaying) this.#opponents.tend(isShown || isTicking ? table : undefined);
    const onZero = () => this.#app.run(() => this.#act(null));
    const listener = room ? undefined : { onSecond: () => match.notePresence(), onZero };
    this.#pairingLine.show(isShown ? room : undefined, this.#app.person.tournaments);
    this.#clocks.show(isShown || isTicking ? table : undefined, readAt, listener);
  }

  /** @param {number} column */
  async choose(column) {
    const { stage, room } = this.#app;
    if (room?.pending) {
      await Promise.race([room.answered, pause(CLICK_PATIENCE)]);
      await this.#app.draw();
    }
    const { table } = this.#app.transport;
    if (!table || room?.pending) return;
    const obstacle = obstacleIn(table);
    if (obstacle) return stage.refuse(obstacle);
    if (!stage.accepts(column)) return;
    if (!room && (await this.#help.warnsOf(shown(this.line()), column))) return;
    await this.#act({ action: "move", column });
  }

  async draw() {
    const app = this.#app;
    const { room, stage } = app;
    const { table } = app.transport;
    if (table) this.#drawStage(table);
    else {
      const board = await ask("view", EMPTY).catch(() => stage.view);
      const status = room?.isGone ? "No such room" : "Connecting…";
      if (board) stage.show(board, { playable: false, status, seat: null });
      stage.caption("");
    }
    if (room?.trouble) stage.caption(troubleOf(room.trouble), room.isGone ? "plain" : "loss");
    const visit = (/** @type {number} */ node) =>
      app.run(() => app.room || this.#act({ action: "visit", node }));
    drawPanel(table, {
      pairing: room?.state?.pairing ?? null,
      earnedLevel: table ? this.#levels.earned(table) : null,
      visit,
      nodeAt: (cursor) => app.match.table.nodes[cursor - 1] ?? 0,
    });
    this.#roomCards.draw();
    if (!table) return;
    this.#levels.draw(table);
    drawFailure(table, this.#opponents.failure);
    const rating = this.#rating.session === table.session ? this.#rating.text : "";
    drawDebrief(app, table, !app.state.entry.played, rating);
  }

  /** @param {Table} table */
  #drawStage(table) {
    const { stage, room, person } = this.#app;
    const { board, hasTurn, phase, thinking, inRoom, result } = table;
    const challenge = room?.state && challengeWords(room.state, person.me?.person);
    const sent = room?.pending && board.landings[room.pending.column - 1];
    if (sent) {
      const status = { playable: false, status: "Sending…", seat: null };
      stage.show({ ...board, discs: [...board.discs, sent] }, status);
    } else {
      const playable = hasTurn && phase !== "choosing-side";
      stage.show(board, {
        playable,
        busy: thinking,
        threats: !result && !inRoom,
        ...statusOf(table),
        ...(challenge && { status: challenge.status }),
      });
    }
    stage.caption(challenge?.caption ?? captionOf(table));
  }

  #resign() {
    const { room } = this.#app;
    if (!room) return this.#act({ action: "resign" });
    const game = room.table?.gameIndex;
    const act = () => room.table?.gameIndex === game && room.act({ action: "resign" });
    notify("Resign this game? That cannot be undone.", { label: "Yes, resign", act });
    byId("notice").querySelector("button")?.focus();
  }

  /** @type {(action: Action | null, program?: number) => Promise<void>} */
  async #act(action, program) {
    const app = this.#app;
    if (app.room) {
      if (action) await app.room.act(action);
      return app.showPlay();
    }
    const before = app.match.table;
    try {
      await app.match.act(action, program);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // A computer whose move a full game refuses would seem to think for ever.
      if (program !== undefined && action?.action !== "pause")
        await this.#act({ action: "pause" }, program);
      return app.stage.refuse(sentences([error.message]));
    }
    const { table } = app.match;
    const text = await followGame(app.state.entry, action, before, table);
    if (text) this.#rating = { session: table.session, text };
    await app.showPlay();
    if (app.state.mode !== "play" && (table.hasTurn || table.result))
      app.callBack(table.result ? captionOf(table) : "It is your turn, and your clock is running.");
  }

  /** @param {Aid} aid */
  #noteHelp(aid) {
    noteHelpInGame(this.#app.state.entry, this.#app.match.table, aid);
    this.#drawStanding();
  }

  #watch() {
    const { state, match } = this.#app;
    watchGame(state.entry, match.table, state.mode === "play" && !state.room);
    this.#drawStanding();
  }

  #drawStanding() {
    const { state, match, room } = this.#app;
    this.#standing.textContent = room ? "" : standingOf(state.entry, match.table);
    this.#standing.hidden = this.#standing.textContent === "";
  }
}
