// Endless positions with one winning move, played out against the best defence.

/** @import { App } from "../app.js" */
import { STANDARD } from "../address.js";
import { conclude, noteHelp, whyNotCounted } from "../aid.js";
import { beginAttempt } from "../attempts.js";
import { ask } from "../engine.js";
import { lineOf, positionAt, seatAt, shown } from "../positions.js";
import { progress, rate } from "../progress.js";
import { Refused } from "../refusals.js";
import { onChangeElsewhere } from "../storage.js";
import {
  changeRecord,
  costOfHelp,
  countSolved,
  endStreak,
  puzzleKey,
  record,
  streakWords,
} from "../streak.js";
import { actionButton, byId, enable, expect } from "../ui/dom.js";
import { pause } from "../ui/motion.js";
import { DISMISS, notify } from "../ui/notice.js";
import { createStrip } from "../ui/strip.js";
import { colour, counted, forecast, sentences } from "../words.js";

const LENGTHS = [2, 3, 4, 5, 6, 7];
const EMPTY = { rules: STANDARD, moves: [] };

function drawRecord() {
  const { streak, bestStreak, solved } = record();
  byId("streak").textContent = String(streak);
  byId("best-streak").textContent = String(bestStreak);
  byId("solved").textContent = String(solved);
}

/** @implements {Mode} */
export class Puzzles {
  /**
   * A word on the last attempt, for the next drawing.
   * @type {{ text: string, tone: string } | null}
   */
  #feedback = null;
  #waiting = false;
  #app;
  #showLength;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const choices = LENGTHS.map((value) => ({ value, name: `Win in ${value}` }));
    this.#showLength = createStrip("lengths", choices, (winIn) => {
      changeRecord({ winIn });
      app.run(this.actions.next);
    });
    onChangeElsewhere("puzzles", drawRecord);
  }

  /** @type {Record<string, Task>} */
  actions = {
    next: () => {
      this.#app.state.puzzle = null;
      return this.#app.draw();
    },
    hint: () =>
      this.#help("hint", ([{ column }]) => {
        this.#app.stage.point(column);
        this.#app.stage.tell(`Try column ${column}.`);
      }),
    reveal: () =>
      this.#help("solution", (line) => {
        this.#app.stage.trace(line);
        this.#app.stage.tell(
          `The solution: ${line.map(({ seat, column }) => `${colour(seat)} ${column}`).join(", ")}.`,
        );
      }),
    analyse: () => this.#app.enter("analysis"),
    topic: () => {
      const [goal, topic = null] = expect(byId("topic"), HTMLSelectElement).value.split(":");
      return this.#app.modes.practice.begin({ topic, defend: goal === "defend" });
    },
    mistakes: () => this.#app.modes.practice.begin({ own: "mistakes" }),
  };

  /** The puzzle as it was set, whatever has been played since. */
  line() {
    const { puzzle } = this.#app.state;
    return lineOf(puzzle ? positionAt(puzzle, puzzle.start) : EMPTY);
  }

  /** @returns {LinkParts} */
  link() {
    return { ...this.line(), mode: "puzzles" };
  }

  /** @returns {Stake} */
  stake() {
    return {
      id: this.#key,
      cost: costOfHelp(Boolean(this.#app.state.puzzle?.fresh)),
      forfeit: (aid) => this.#noteHelp(aid),
    };
  }

  get #key() {
    return puzzleKey(this.line());
  }

  /** @param {number} column */
  async choose(column) {
    const app = this.#app;
    const { puzzle } = app.state;
    if (!puzzle || this.#waiting || !app.stage.accepts(column)) return;
    const { rules, moves } = puzzle;
    const view = await ask("view", { rules, moves: [...moves, column] });
    const disc = view.discs[moves.length];
    this.#wait();
    app.stage.show(view, { playable: false, busy: true });
    app.search(async (signal) => {
      const { right, outlook, reply } = await ask(
        "attempt",
        { position: { rules, moves }, column },
        signal,
      );
      app.stage.board.mark([
        { ...disc, kind: "badge", text: right ? "✓" : "✕", tone: right ? "win" : "loss" },
      ]);
      if (!right) this.#noteHelp("slip");
      if (!view.over) await pause(right ? 700 : 1100);
      app.conclude(signal, async () => {
        const text =
          outlook.result === "win"
            ? "That wins too, but later"
            : `After column ${column}, ${forecast(outlook, disc.seat)}`;
        this.#feedback = right
          ? { text: "Right. Keep going.", tone: "win" }
          : { text: `${text}. Try again.`, tone: "loss" };
        if (right) this.#advance(reply === null ? [column] : [column, reply], view.over);
        await app.draw();
        app.stage.reveal();
      });
    });
  }

  async draw() {
    const app = this.#app;
    const { puzzle } = app.state;
    const view = await ask("view", puzzle ?? EMPTY);
    app.state.drill = undefined;
    const feedback = this.#feedback;
    this.#feedback = null;
    this.#showLength(record().winIn);
    drawRecord();
    const { length } = progress().mistakes;
    actionButton("puzzles", "mistakes").hidden = length === 0;
    actionButton("puzzles", "mistakes").textContent =
      `Practise ${counted(length, "mistake")} of your own`;
    actionButton("puzzles", "next").classList.toggle("primary", view.over);
    enable("puzzles", { hint: !view.over, reveal: !view.over, analyse: puzzle !== null });
    if (!puzzle) {
      this.#wait();
      app.stage.show(view, { playable: false, status: "Finding a puzzle…", busy: true });
      app.stage.caption("");
      app.search((signal) => this.#find(signal));
      return;
    }
    if (puzzle.winIn === null) {
      this.#wait();
      app.stage.show(view, { playable: false, status: "Checking the puzzle…", busy: true });
      app.stage.caption("");
      app.search((signal) => this.#pose(puzzle, signal));
      return;
    }
    this.#waiting = false;
    if (puzzle.clean && !view.over) beginAttempt(this.#key, "puzzle", shown(this.line()));
    const solver = colour(seatAt(puzzle.rules, puzzle.start));
    const left = puzzle.winIn - (puzzle.moves.length - puzzle.start) / 2;
    app.stage.show(view, {
      playable: !view.over,
      status: view.over ? `Solved! ${solver} wins` : `${solver} to win in ${left}`,
    });
    if (view.over) {
      app.stage.caption(puzzle.clean ? streakWords() : "Now try one without help.", "win");
      return;
    }
    const task = left === puzzle.winIn ? `Find ${solver}’s only winning move.` : "Keep going.";
    const why = puzzle.clean && whyNotCounted(this.#key);
    const aside = why ? ` This one does not count: ${why}.` : "";
    app.stage.caption(feedback?.text ?? task + aside, feedback?.tone);
  }

  #wait() {
    this.#waiting = true;
    enable("puzzles", { hint: false, reveal: false });
  }

  /** @param {AbortSignal} signal */
  async #find(signal) {
    const app = this.#app;
    const { winIn } = record();
    const position = await ask("puzzle", { winIn, seed: app.seed() }, signal);
    app.conclude(signal, () => {
      app.state.puzzle = {
        ...position,
        start: position.moves.length,
        winIn,
        clean: true,
        fresh: true,
      };
      return app.draw();
    });
  }

  /** Learns the length of a link's puzzle. A position that is none is analysed instead. @type {(puzzle: Puzzle, signal: AbortSignal) => Promise<void>} */
  async #pose(puzzle, signal) {
    const app = this.#app;
    try {
      const winIn = await ask("pose", { position: puzzle }, signal);
      app.conclude(signal, () => {
        app.state.puzzle = { ...puzzle, winIn };
        return app.draw();
      });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      app.conclude(signal, async () => {
        Object.assign(app.state.analysis, this.line());
        Object.assign(app.state, { mode: "analysis", puzzle: null });
        await app.draw();
        notify(sentences([`this is no puzzle: ${error.message}`]), DISMISS);
      });
    }
  }

  /** @type {(moves: number[], solved: boolean) => void} */
  #advance(moves, solved) {
    const { puzzle } = this.#app.state;
    puzzle?.moves.push(...moves);
    if (!puzzle || !solved) return;
    puzzle.clean &&= conclude(this.#key);
    if (puzzle.clean) this.#rate(puzzle, true);
    countSolved(puzzle.clean);
  }

  /** @param {Aid} aid @param {(line: Disc[]) => void} show */
  #help(aid, show) {
    const { puzzle } = this.#app.state;
    if (!puzzle) return;
    this.#app.search(async (signal) => {
      const line = await ask("solution", { position: puzzle }, signal);
      if (this.#waiting) return;
      this.#noteHelp(aid);
      show(line);
    });
  }

  /** @param {Aid} aid */
  #noteHelp(aid) {
    const { puzzle } = this.#app.state;
    if (!puzzle || !noteHelp({ aid, position: puzzle, within: this.#key }).includes(this.#key))
      return;
    puzzle.clean = false;
    endStreak();
    drawRecord();
    this.#rate(puzzle, false);
    this.#app.keep();
  }

  /** One from a link could have been picked for being easy. @type {(puzzle: Puzzle, solved: boolean) => void} */
  #rate({ winIn, fresh }, solved) {
    if (!fresh || winIn === null) return;
    /** @type {Assignment} */
    const assignment = { theme: winIn > 2 ? "trap" : "fork", goal: "win" };
    this.#app.run(() => rate("puzzles", { puzzle: { assignment, length: winIn, solved } }));
  }
}
