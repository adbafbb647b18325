// One exercise at a time, from any course, played out on the board.

/** @import { App } from "../app.js" */
import { STANDARD } from "../address.js";
import { conclude, noteHelp, whyNotCounted } from "../aid.js";
import { beginAttempt } from "../attempts.js";
import { courseOf, lessonDrill, startOf } from "../courses.js";
import { ask } from "../engine.js";
import { lineOf, seatAt } from "../positions.js";
import { actionButton, byId, enable, html, update } from "../ui/dom.js";
import { showAdvice } from "../ui/help.js";
import { pause } from "../ui/motion.js";
import { colour, colours } from "../words.js";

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
  /** As it was last drawn. @type {Course | undefined} */
  #course;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @type {Record<string, Task>} */
  actions = {
    back: () => {
      const tab = tabOf(this.#state.source);
      if (tab === "puzzles") this.#app.state.drill = undefined;
      return this.#app.enter(tab);
    },
    again: () => this.#show(),
    next: async () => {
      const { source, exercise } = this.#state;
      const course = await courseOf(this.#app, source, exercise);
      if (exercise && !exercise.done) course.skip?.(exercise);
      return course.next ? this.begin(course.next.source) : this.actions.back();
    },
    hint: () =>
      this.#help("hint", ({ line: [{ column }], advice }) => {
        if (showAdvice(this.#app, advice, this.#hintStep++)) return;
        this.#app.stage.point(column);
        this.#app.stage.tell(`Try column ${column}.`);
      }),
    reveal: () =>
      this.#help("solution", ({ line }) => {
        const moves = line.map(({ seat, column }) => `${colour(seat)} ${column}`);
        this.#app.stage.trace(line);
        this.#app.stage.tell(`The solution: ${moves.join(", ")}.`);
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

  /** @param {string} lesson */
  async resumeLesson(lesson) {
    await this.begin(await lessonDrill(lesson));
  }

  line() {
    const { exercise } = this.#state;
    return lineOf(exercise ? startOf(exercise) : EMPTY);
  }

  /** @returns {LinkParts} */
  link() {
    const { source, exercise } = this.#state;
    if ("lesson" in source) return { ...EMPTY, mode: "learn", extras: { lesson: source.lesson } };
    if (tabOf(source) === "review") return this.#app.modes.review.link();
    const { theme = null, goal = null } = exercise?.assignment ?? {};
    return { ...this.line(), mode: "puzzles", extras: { topic: theme, goal } };
  }

  /** @returns {Stake | undefined} */
  stake() {
    const attempt = this.#course?.attempt;
    return attempt ? { ...attempt, forfeit: (aid) => this.#noteHelp(aid) } : undefined;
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
      const [position, step] = [{ rules, moves }, this.#course?.step ?? null];
      const request = { position, assignment, column, step, colours: colours() };
      const tried = await ask("try", request, signal);
      if (tried.reply !== null) await pause(600);
      app.conclude(signal, () => this.#take(column, tried));
    });
  }

  async draw() {
    const app = this.#app;
    const { source, exercise } = this.#state;
    const course = await courseOf(app, source, exercise);
    const moves = [...(exercise?.moves ?? []), ...(this.#slip ? [this.#slip.column] : [])];
    const view = await ask("view", { rules: exercise?.rules ?? STANDARD, moves });
    const isOpen = exercise !== null && !exercise.done;
    [this.#course, this.#waiting] = [course, exercise === null];
    if (tabOf(source) === "puzzles") app.state.drill = this.#state;
    if (isOpen) course.keep?.(exercise);
    if (isOpen && exercise.clean && course.attempt)
      beginAttempt(course.attempt.id, course.attempt.kind, startOf(exercise));
    byId("practice").classList.remove("hinting");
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
      const { text, showing } = this.#slip.tried.comment;
      stage.show(view, { playable: false, status: "Not that one", seat });
      stage.explain(showing);
      stage.caption("Pick any column to take it back.");
      return this.#say([text, note], "loss");
    }
    const request = { position: startOf(exercise), assignment, colours: colours() };
    const prompt = course.prompt?.text ?? (await ask("prompt", request));
    stage.show(view, {
      playable: !done,
      status: done ? "Solved!" : `${colour(seat)} to move`,
      seat,
    });
    if (done) stage.caption("");
    else stage.caption(exercise.moves.length > start ? "Right. Keep going." : prompt);
    const remark = done ? exercise.closing : course.prompt;
    if (remark) stage.explain(remark.showing);
    const why = course.attempt && whyNotCounted(course.attempt.id);
    const aside = why ? `This one does not count: ${why}.` : (course.aside ?? null);
    if (done) this.#say([`Right. ${remark?.text ?? ""}`, note], "win");
    else this.#say([course.text, aside]);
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
    const { exercise } = this.#state;
    if (!exercise) return;
    if (!tried.right) {
      await this.#noteHelp("slip");
      this.#slip = { column, tried };
      await this.#app.draw();
    } else {
      exercise.moves.push(column, ...(tried.reply === null ? [] : [tried.reply]));
      if (tried.reply === null) await this.#finish(exercise, tried);
      await this.#show();
    }
    this.#app.stage.reveal(this.#slip || exercise.done ? byId("practice-text") : undefined);
  }

  /** @type {(exercise: Exercise, tried: Tried) => Promise<void>} */
  async #finish(exercise, { comment }) {
    const { attempt, finish } = this.#course ?? {};
    const isUnaided = Boolean(attempt && conclude(attempt.id));
    exercise.note = (await finish?.(exercise, isUnaided)) || exercise.note;
    Object.assign(exercise, { done: true, closing: comment });
  }

  /** @param {Aid} aid */
  async #noteHelp(aid) {
    const { exercise } = this.#state;
    const { attempt, fail } = this.#course ?? {};
    if (!exercise) return;
    const spoiled = noteHelp({ aid, position: exercise, within: attempt?.id });
    if (!attempt || !spoiled.includes(attempt.id)) return;
    exercise.clean = false;
    exercise.note = (await fail?.(exercise)) ?? "";
    this.#app.keep();
  }

  /** @param {Aid} aid @param {(answer: Answer) => void} show */
  async #help(aid, show) {
    const app = this.#app;
    const { exercise } = this.#state;
    if (!exercise || this.#waiting) return;
    const { rules, moves, assignment } = exercise;
    const request = { position: { rules, moves }, assignment, colours: colours() };
    app.search(async (signal) => {
      // Help that fails to come costs nothing.
      const answer = await ask("answer", request, signal);
      app.conclude(signal, async () => {
        await this.#noteHelp(aid);
        await (this.#slip ? this.#show() : app.draw());
        byId("practice").classList.add("hinting");
        show(answer);
      });
    });
  }
}
