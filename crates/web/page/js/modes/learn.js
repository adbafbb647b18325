// The lessons, and how the person at this browser is getting on.

/** @import { App } from "../app.js" */
import { STANDARD } from "../address.js";
import { lessons } from "../courses.js";
import { ask } from "../engine.js";
import { openSteps } from "../lesson-progress.js";
import { lineOf } from "../positions.js";
import { progress, rated, recurringMistakes } from "../progress.js";
import { onChangeElsewhere } from "../storage.js";
import { actionButton, byId, html, update } from "../ui/dom.js";
import { counted, LEVEL_NAMES } from "../words.js";

const EMPTY = { rules: STANDARD, moves: [] };

/** @type {(id: string, ...children: (Node | string)[]) => HTMLElement} */
const lessonButton = (id, ...children) =>
  html(
    "li",
    {},
    html("button", { type: "button", "data-action": "lesson", value: id }, ...children),
  );

/** @type {(lesson: Lesson, done: string[]) => Node | string} */
function markOf(lesson, done) {
  if (done.includes(lesson.id)) return html("b", { role: "img", "aria-label": "done" }, "✓");
  const solved = lesson.steps.length - openSteps(lesson).length;
  return solved > 0 ? html("small", {}, `${solved} of ${lesson.steps.length}`) : "";
}

/** @implements {Mode} */
export class Learn {
  #level = 1;
  #nextLesson = "";
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    onChangeElsewhere("progress", () => app.run(() => app.mode === this && app.draw()));
  }

  /** @type {Record<string, Task>} */
  actions = {
    lesson: (button) => this.#open(button?.value ?? ""),
    mistakes: () => this.#app.modes.practice.begin({ own: "mistakes" }),
    opponent: () => {
      const players = ["human", `level:${this.#level}`].map((id) => ({ id, name: null }));
      const usual = { ...this.#app.settings.setup, starter: 0, bestOf: 1, clock: null, swap: null };
      return this.#app.start({ setup: { ...usual, rules: STANDARD, players } });
    },
  };

  line() {
    return lineOf(EMPTY);
  }

  /** @returns {LinkParts} */
  link() {
    return { ...EMPTY, mode: "learn" };
  }

  choose() {
    return this.#open(this.#nextLesson);
  }

  async draw() {
    const [all, done] = [await lessons(), progress().lessons];
    const next = all.find(({ id }) => !done.includes(id)) ?? all[0];
    this.#nextLesson = next.id;
    const view = await ask("view", next.steps[0].position);
    await this.#drawProgress(all);
    this.#app.stage.show(view, { playable: false, status: "Learn", seat: null });
    this.#app.stage.caption(`Next lesson: ${next.title}. Pick any column to begin.`);
    update(
      byId("lessons"),
      ...all.map((lesson, index) =>
        lessonButton(lesson.id, `${index + 1}. ${lesson.title}`, markOf(lesson, done)),
      ),
    );
  }

  /** @param {Lesson[]} all */
  async #drawProgress(all) {
    const [games, puzzles] = await Promise.all([rated("games"), rated("puzzles")]);
    const known = progress();
    /** @type {(name: "games" | "puzzles", rated: Rated) => string} */
    const figure = (name, { rating, provisional }) =>
      known[name] ? `${Math.round(rating.points)}${provisional ? "?" : ""}` : "None yet";
    byId("games-rating").textContent = figure("games", games);
    byId("puzzles-rating").textContent = figure("puzzles", puzzles);
    this.#level = games.suggestedLevel;
    actionButton("learn", "opponent").textContent =
      `Play level ${this.#level}: ${LEVEL_NAMES[this.#level - 1]}`;
    const practise = actionButton("learn", "mistakes");
    practise.hidden = known.mistakes.length === 0;
    practise.textContent = `Practise ${counted(known.mistakes.length, "mistake")}`;
    const habits = recurringMistakes().map(({ label, lesson, games, of }) => {
      const title = all.find(({ id }) => id === lesson)?.title;
      const text = `A move of yours ${label} in ${games} of your last ${of} games. Lesson: ${title}`;
      return lessonButton(lesson ?? "", text);
    });
    byId("habits-card").hidden = habits.length === 0;
    update(byId("habits"), ...habits.slice(0, 3));
  }

  /** @param {string} lesson */
  #open(lesson) {
    return this.#app.modes.practice.resumeLesson(lesson);
  }
}
