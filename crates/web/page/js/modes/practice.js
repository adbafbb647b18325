// One exercise at a time, from any course, played out on the board.

/** @import { App } from "../app.js" */
import { STANDARD } from "../address.js";
import { courseOf } from "../courses.js";
import { ask } from "../engine.js";
import { lineOf, positionAt, seatAt } from "../positions.js";
import { actionButton, byId, enable, html, update } from "../ui/dom.js";
import { showAdvice } from "../ui/help.js";
import { pause } from "../ui/motion.js";
import { anyOf, colour, colours } from "../words.js";

const EMPTY = { rules: STANDARD, moves: [] };

/** The tab that a course belongs to. @type {(source: Drill) => LinkParts["mode"]} */
function tabOf(source) {
  if ("lesson" in source) return "learn";
  return "own" in source && source.own === "review" ? "review" : "puzzles";
}

/** @implements {Mode} */
export class Practice {
  /** The wrong move that is on the board, with its reason. @type {{ column: number, tried: Tried } | null} */
  #slip = null;
  #hintStep = 0;
  #waiting = false;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @type {Record<string, Task>} */
  actions = {
    back: () => this.#app.enter(tabOf(this.#state.source)),
    again: () => this.#show(),
    next: async () => {
      const { source, exercise } = this.#state;
      const course = await courseOf(this.#app, source);
      if (exercise?.clean && !exercise.done) course.skip?.(exercise);
      return course.next ? this.begin(course.next.source) : this.actions.back();
    },
    hint: () =>
      this.#help(({ line: [{ column }], advice }) => {
        if (showAdvice(this.#app, advice, this.#hintStep++)) return;
        this.#app.stage.point(column);
        this.#app.stage.caption(`Try column ${column}.`);
      }),
    reveal: () =>
      this.#help(({ line }) => {
        const moves = line.map(({ seat, column }) => `${colour(seat)} ${column}`);
        this.#app.stage.trace(line);
        this.#app.stage.caption(`The solution: ${moves.join(", ")}.`);
      }),
  };

  get #state() {
    return this.#app.state.practice ?? { source: { topic: null, defend: false }, exercise: null };
  }

  /** @type {(source: Drill, exercise?: Exercise | null) => Promise<void>} */
  async begin(source, exercise = null) {
    Object.assign(this.#app.state, { mode: "practice", practice: { source, exercise } });
    await this.#show();
    this.#app.stage.reveal();
  }

  line() {
    const { exercise } = this.#state;
    return lineOf(exercise ? positionAt(exercise, exercise.start) : EMPTY);
  }

  /** @returns {LinkParts} */
  link() {
    const { source, exercise } = this.#state;
    if ("lesson" in source) return { ...EMPTY, mode: "learn", extras: { lesson: source.lesson } };
    if (tabOf(source) === "review") return this.#app.modes.review.link();
    const { theme = null, goal = null } = exercise?.assignment ?? {};
    return { ...this.line(), mode: "puzzles", extras: { topic: theme, goal } };
  }

  /** The analysis gives the answer away. @param {ModeName} to */
  async leave(to) {
    if (to === "analysis") await this.#settle(false);
  }

  /** @param {number} column */
  async choose(column) {
    const app = this.#app;
    const { exercise } = this.#state;
    if (!exercise || this.#waiting) return;
    if (this.#slip) return this.#show();
    if (exercise.done) return app.stage.refuse("This one is solved.");
    if (!app.stage.accepts(column)) return;
    const { rules, moves, assignment } = exercise;
    const view = await ask("view", { rules, moves: [...moves, column] });
    app.cancelSearches();
    this.#waiting = true;
    app.stage.show(view, { playable: false, busy: true });
    app.search(async (signal) => {
      const request = { position: { rules, moves }, assignment, column, colours: colours() };
      const tried = await ask("try", request, signal);
      if (tried.reply !== null) await pause(600);
      app.conclude(signal, () => this.#take(column, tried));
    });
  }

  async draw() {
    const app = this.#app;
    const { source, exercise } = this.#state;
    const course = await courseOf(app, source);
    const moves = [...(exercise?.moves ?? []), ...(this.#slip ? [this.#slip.column] : [])];
    const view = await ask("view", { rules: exercise?.rules ?? STANDARD, moves });
    const isOpen = exercise !== null && !exercise.done;
    this.#waiting = exercise === null;
    byId("practice-title").textContent = course.title;
    enable("practice", { hint: isOpen, reveal: isOpen });
    const [next, again] = ["next", "again"].map((action) => actionButton("practice", action));
    next.textContent =
      course.next?.label ?? (tabOf(source) === "review" ? "Back to the review" : "Finish");
    next.classList.toggle("primary", Boolean(exercise?.done));
    if (document.activeElement === again && !this.#slip) app.stage.board.moveFocus(0);
    again.hidden = !this.#slip;
    if (exercise) return this.#drawExercise(exercise, course, view);
    this.#say([course.text]);
    app.stage.show(view, { playable: false, status: "Setting up…", busy: true });
    app.stage.caption("");
    app.search(async (signal) => {
      const found = await course.find(signal);
      app.conclude(signal, () => (found ? this.begin(source, found) : this.actions.back()));
    });
  }

  /** @type {(exercise: Exercise, course: Course, view: View) => Promise<void>} */
  async #drawExercise(exercise, course, view) {
    const { stage } = this.#app;
    const { rules, start, assignment, done, note } = exercise;
    const seat = seatAt(rules, start);
    if (this.#slip) {
      const { objection, reason } = this.#slip.tried;
      stage.show(view, { playable: false, status: "Not that one", seat });
      if (reason && !reason.missed) stage.explain(reason);
      stage.caption("Pick any column to take it back.");
      return this.#say([objection, note], "loss");
    }
    const request = { position: positionAt(exercise, start), assignment, colours: colours() };
    const prompt = course.prompt ?? (await ask("prompt", request));
    stage.show(view, {
      playable: !done,
      status: done ? "Solved!" : `${colour(seat)} to move`,
      seat,
    });
    if (done) stage.caption("");
    else stage.caption(exercise.moves.length > start ? "Right. Keep going." : prompt);
    const point = course.point ?? (assignment.goal === "defend" ? "That avoids it." : "That wins.");
    this.#say(done ? [`Right. ${point}`, note] : [course.text], done ? "win" : undefined);
  }

  /** @type {(texts: (string | null)[], tone?: string) => void} */
  #say([lead, ...rest], tone) {
    const others = rest.flatMap((text) => (text ? [html("p", { class: "quiet" }, text)] : []));
    update(byId("practice-text"), html("p", { "data-tone": tone }, lead ?? ""), ...others);
  }

  /** Draws the position as it stands, without a wrong move. */
  #show() {
    [this.#slip, this.#hintStep] = [null, 0];
    return this.#app.draw();
  }

  /** @type {(column: number, tried: Tried) => Promise<void>} */
  async #take(column, tried) {
    const { source, exercise } = this.#state;
    if (!exercise) return;
    if (tried.objection !== null) {
      await this.#settle(false);
      this.#slip = { column, tried };
      return this.#app.draw();
    }
    exercise.moves.push(column, ...(tried.reply === null ? [] : [tried.reply]));
    if (tried.reply === null) {
      await this.#settle(true);
      exercise.done = true;
      if (tried.reason)
        exercise.note = `Perfect play prefers ${anyOf(tried.reason.better)}. ${exercise.note}`;
      (await courseOf(this.#app, source)).finish?.();
    }
    return this.#show();
  }

  /** The first slip, the first help or the solution decides how an exercise counts. @param {boolean} solved */
  async #settle(solved) {
    const { source, exercise } = this.#state;
    if (!exercise?.clean || exercise.done) return;
    exercise.clean = solved;
    exercise.note = (await (await courseOf(this.#app, source)).settle?.(exercise, solved)) ?? "";
    this.#app.keep();
  }

  /** @param {(answer: Answer) => void} show */
  async #help(show) {
    const app = this.#app;
    const { exercise } = this.#state;
    if (!exercise || this.#waiting) return;
    if (this.#slip) await this.#show();
    await this.#settle(false);
    const { rules, moves, assignment } = exercise;
    const request = { position: { rules, moves }, assignment, colours: colours() };
    app.search(async (signal) => show(await ask("answer", request, signal)));
  }
}
