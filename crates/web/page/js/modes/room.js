// A game against people at other devices. The server owns it, and this only asks and draws.

/** @import { App } from "../app.js" */
import { STANDARD } from "../address.js";
import { ask } from "../engine.js";
import { keyOf, lineOf } from "../positions.js";
import { prefer, preferences } from "../preferences.js";
import { actIn, RoomRefusal, takeSeat } from "../rooms/api.js";
import { Follower } from "../rooms/follower.js";
import { collectGames, heldSeats, hold, linkTo, rulesOf } from "../rooms/seats.js";
import { onChangeElsewhere } from "../storage.js";
import { subjectOf } from "../study.js";
import { Clocks } from "../ui/clocks.js";
import { byId, expect } from "../ui/dom.js";
import { DISMISS, notify } from "../ui/notice.js";
import { RoomPanel } from "../ui/room-panel.js";
import { captionOf, dutyOf, nameOf, REACTIONS, statusOf, titleOf } from "../ui/room-words.js";
import { bell } from "../ui/sound.js";
import { messageOf } from "../words.js";

const EMPTY = { rules: STANDARD, moves: [] };
const USUAL_TITLE = document.title;
/** A move is sent again for this long if no answer comes, since a repeat does no harm. */
const SENDING_TIME = 10_000;
const SENDING_PAUSE = 500;

/** @implements {Mode} */
export class Room {
  /** @type {Follower | undefined} */
  #follower;
  /** @type {Api.State | undefined} */
  #state;
  #heardAt = 0;
  /** What keeps the room from being followed. @type {unknown} */
  #trouble;
  /** The move that is shown before the server has taken it. @type {{ turn: number, column: number } | undefined} */
  #pending;
  /** The last position drawn, which can be drawn again while the server is away. @type {{ key: string, view: View } | undefined} */
  #drawn;
  #wantsSeat = true;
  #panel = new RoomPanel();
  #clocks = new Clocks();
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const name = expect(byId("room-join").querySelector("input"), HTMLInputElement);
    name.value = preferences.name;
    byId("room-join").addEventListener("submit", (event) => {
      event.preventDefault();
      app.run(() => this.#join(name.value.trim()));
    });
    onChangeElsewhere("rooms", () => this.#redraw());
  }

  /** @type {Record<string, Task>} */
  actions = {
    accept: () => this.#act({ action: "accept" }),
    decline: () => this.#act({ action: "decline" }),
    swap: () => this.#act({ action: "swap" }),
    stay: () => this.#act({ action: "stay" }),
    draw: () => this.#act({ action: "offer-draw" }),
    undo: () => this.#act({ action: "offer-undo" }),
    rematch: () => this.#act({ action: "offer-rematch" }),
    react: (button) =>
      this.#act({ action: "react", reaction: /** @type {Api.Reaction} */ (button?.value) }),
    resign: () => {
      const game = this.#state?.game;
      const act = () => this.#state?.game === game && this.#act({ action: "resign", turn: null });
      notify("Resign this game? That cannot be undone.", { label: "Yes, resign", act });
      byId("notice").querySelector("button")?.focus();
    },
    watch: () => this.#wantSeat(false),
    offerSeat: () => this.#wantSeat(true),
    review: () => this.#app.enter("review"),
    leave: () => {
      this.#app.state.room = undefined;
      return this.#app.enter("play");
    },
  };

  get #held() {
    const held = heldSeats()[this.#app.state.room ?? ""];
    return held && held.seat <= (this.#state?.players.length ?? held.seat) ? held : undefined;
  }

  /** @param {string} room */
  async open(room) {
    Object.assign(this.#app.state, { mode: "room", room });
    await this.#app.draw();
  }

  /** A live game is not handed to the analysis. */
  line() {
    const state = this.#state;
    return lineOf(state?.status === "over" ? { rules: rulesOf(state), moves: state.moves } : EMPTY);
  }

  /** @returns {LinkParts} */
  link() {
    return { ...EMPTY, mode: "play", room: this.#app.state.room };
  }

  /** The game that has just ended, for the review. */
  async subject() {
    if (this.#state?.status !== "over") return undefined;
    const entry = await collectGames(this.#state);
    return { ...subjectOf(entry, this.#state.game - 1), foreign: entry.player === undefined };
  }

  /** Follows the room of the state, in whichever tab, and no other. */
  follow() {
    const [{ room, mode }, token] = [this.#app.state, this.#held?.token];
    if (mode !== "room") this.#clocks.stop();
    if (this.#follower?.room === room && this.#follower?.token === token) return;
    if (this.#follower?.room !== room)
      [this.#state, this.#pending, this.#wantsSeat] = [undefined, undefined, true];
    this.#follower?.stop();
    [this.#follower, this.#trouble] = [undefined, undefined];
    if (room === undefined) document.title = USUAL_TITLE;
    else
      this.#follower = new Follower(room, token, {
        onState: (state, isFresh) => this.#hear(state, isFresh),
        onTrouble: (error) => this.#suffer(error),
      });
  }

  /** @param {number} column */
  async choose(column) {
    const [state, own, { stage }] = [this.#state, this.#held?.seat, this.#app];
    if (!state || this.#pending) return;
    if (state.status === "over") return stage.refuse("This game is over.");
    if (!own) return stage.refuse("You are watching this game.");
    if (state.to_move === null) return stage.refuse("The game begins when every seat is taken.");
    if (state.to_move !== own) return stage.refuse(`It is ${nameOf(state, state.to_move)}’s turn.`);
    if (state.choosing_side) return stage.refuse("Choose first: swap or stay.");
    if (!stage.accepts(column)) return;
    this.#pending = { turn: state.turn, column };
    await this.#app.draw();
    this.#act({ action: "move", column, turn: state.turn });
  }

  async draw() {
    const [state, held, { stage, settings }] = [this.#state, this.#held, this.#app];
    const view = await this.#view();
    const isGone = this.#trouble instanceof RoomRefusal && this.#trouble.status === 404;
    const trouble =
      this.#trouble instanceof RoomRefusal
        ? `${messageOf(this.#trouble)}.`
        : "The connection is lost. Trying again…";
    if (!state || isGone) {
      this.#panel.clear();
      this.#clocks.stop();
      byId("clocks").hidden = true;
      stage.show(view, {
        playable: false,
        status: isGone ? "No such room" : "Connecting…",
        seat: null,
      });
      return stage.caption(this.#trouble ? trouble : "");
    }
    const playable = state.to_move === held?.seat && !state.choosing_side && !this.#pending;
    const status = this.#pending ? { status: "Sending…", seat: null } : statusOf(state, held?.seat);
    stage.show(view, { playable, ...status });
    stage.caption(
      this.#trouble ? trouble : captionOf(state, held?.seat),
      this.#trouble ? "loss" : "plain",
    );
    this.#panel.draw(state, held, linkTo(state.room, settings), this.#wantsSeat);
    this.#clocks.show({
      players: state.players.map(({ disc, clock_ms }, index) => ({
        name: nameOf(state, index + 1),
        seat: disc,
        clock: clock_ms,
      })),
      running: state.clock_running && state.to_move ? state.to_move - 1 : null,
      readAt: this.#heardAt,
    });
  }

  async #view() {
    const state = this.#state;
    const position = state ? { rules: rulesOf(state), moves: state.moves } : EMPTY;
    if (this.#drawn?.key !== keyOf(position))
      this.#drawn = { key: keyOf(position), view: await ask("view", position) };
    const { view } = this.#drawn;
    const landing = this.#pending && view.landings[this.#pending.column - 1];
    return landing ? { ...view, discs: [...view.discs, landing] } : view;
  }

  #redraw() {
    this.#app.run(() => (this.#app.mode === this ? this.#app.draw() : this.follow()));
  }

  /** @param {boolean} wantsSeat */
  #wantSeat(wantsSeat) {
    this.#wantsSeat = wantsSeat;
    return this.#app.draw();
  }

  /** @param {string} name */
  async #join(name) {
    const room = this.#state?.room;
    if (!room || this.#held) return;
    hold(room, { ...(await takeSeat(room, name)), title: "", savedGames: 0 });
    prefer({ name });
    await this.#app.draw();
  }

  /** It is not awaited, so that the page goes on meanwhile. @param {Partial<Api.Act>} fields */
  #act(fields) {
    const [state, held, start] = [this.#state, this.#held, Date.now()];
    if (!state || !held) return;
    const send = () =>
      actIn(state.room, held.token, { turn: state.turn, ...fields }).then(
        (next) => this.#hear(next, false),
        (error) => {
          const isOpen = fields.action === "move" && this.#pending?.turn === state.turn;
          if (isOpen && !(error instanceof RoomRefusal) && Date.now() - start < SENDING_TIME) {
            setTimeout(send, SENDING_PAUSE);
          } else if (isOpen) {
            this.#pending = undefined;
            this.#redraw();
            notify(`Your move was taken back. ${messageOf(error).replace(/\.?$/, ".")}`, DISMISS);
          } else if (fields.action !== "move") notify(messageOf(error), DISMISS);
        },
      );
    send();
  }

  /** A fresh state is the first of a stream, and counts whatever its version. @type {(state: Api.State, isFresh: boolean) => void} */
  #hear(state, isFresh) {
    const [before, app] = [this.#state, this.#app];
    if (before ? before.room !== state.room : !isFresh) return;
    if (!isFresh && before && state.version <= before.version) return;
    // A link may name the room by its code.
    app.state.room = state.room;
    [this.#state, this.#heardAt] = [state, Date.now()];
    if (isFresh) this.#trouble = undefined;
    if (state.turn !== this.#pending?.turn || state.status !== "playing") this.#pending = undefined;
    const held = this.#held;
    if (held && (held.title !== titleOf(state) || held.former))
      hold(state.room, { ...held, title: titleOf(state), former: undefined });
    if (held && state.status === "over" && held.savedGames < state.game)
      collectGames(state).catch((error) =>
        notify(`The game is not under Games yet. ${messageOf(error)}`),
      );
    this.#announce(state, before, held?.seat);
    this.#redraw();
  }

  /** @type {(state: Api.State, before: Api.State | undefined, own: number | undefined) => void} */
  #announce(state, before, own) {
    const [duty, app] = [dutyOf(state, own), this.#app];
    document.title = `${duty ? `● ${duty}` : statusOf(state, own).status} · ${USUAL_TITLE}`;
    if (!before) return;
    const { reaction, offer } = state;
    if (duty && duty !== dutyOf(before, own)) {
      bell();
      const back = { label: "Go to the room", act: () => app.run(() => app.enter("room")) };
      if (app.mode !== this) notify(offer ? captionOf(state, own) : "It is your turn.", back);
    }
    if (reaction && reaction.version > before.version)
      notify(`${nameOf(state, reaction.seat)}: ${REACTIONS[reaction.kind]}`);
    const isUnchanged = state.turn === before.turn && state.status === before.status;
    if (before.offer && before.offer.seat === own && !offer && isUnchanged)
      notify("Your offer was declined.");
  }

  /** @param {unknown} error */
  #suffer(error) {
    const { room } = this.#app.state;
    this.#trouble = error;
    if (room && error instanceof RoomRefusal && error.status === 403) {
      hold(room, this.#held?.former ?? null);
      notify("That link holds no seat in this room.", DISMISS);
    }
    if (room && error instanceof RoomRefusal && error.status === 404 && this.#held)
      hold(room, null);
    this.#redraw();
  }
}
