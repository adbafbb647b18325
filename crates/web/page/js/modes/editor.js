// Puts any discs on the board, for an analysis to start from.

/** @import { App } from "../app.js" */
import { ask } from "../engine.js";
import { lineOf } from "../positions.js";
import { button, byId, discIcon, enable, update } from "../ui/dom.js";
import { capitalised, colour, turnOrResult } from "../words.js";

const ERASER = 0;

/** @implements {Mode} */
export class Editor {
  /** A game that reaches the board, if one does. @type {Position | null} */
  #position = null;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @type {Record<string, Task>} */
  actions = {
    done: () => this.#position && this.#app.modes.analysis.adopt(lineOf(this.#position)),
    cancel: () => this.#app.enter("analysis"),
    clear: () => this.#change({ stacks: this.#editor.stacks.map(() => []) }),
  };

  get #editor() {
    return this.#app.state.editor;
  }

  line() {
    return this.#app.modes.analysis.line();
  }

  link() {
    return this.#app.modes.analysis.link();
  }

  enter() {
    const { view } = this.#app.stage;
    const stacks = view?.landings.map((_, index) =>
      view.discs.filter(({ column }) => column === index + 1).map(({ seat }) => seat),
    );
    this.#app.state.editor = { stacks: stacks ?? [], brush: view?.toMove ?? 1 };
  }

  /** @type {(column: number, row?: number) => Promise<unknown>} */
  async choose(column, row) {
    const { stacks, brush } = this.#editor;
    const stack = stacks[column - 1];
    if (!stack) return this.#app.stage.refuse(`There is no column ${column}.`);
    if (brush === ERASER) stack.splice((row ?? stack.length) - 1, 1);
    else if (row && stack[row - 1] !== brush) stack[row - 1] = brush;
    else if (stack.length < this.line().rules.rows) stack.push(brush);
    else return this.#app.stage.refuse(`Column ${column} is full.`);
    return this.#app.draw();
  }

  async draw() {
    const { stage } = this.#app;
    const { rules } = this.line();
    const { stacks, brush } = this.#editor;
    const { view, position, problem } = await ask("arrange", { rules, stacks });
    this.#position = position;
    stage.show(view, { playable: false, editing: true, status: "Edit the board", seat: brush });
    stage.caption(problem ? `${capitalised(problem)}.` : turnOrResult(view));
    enable("editor", { done: position !== null, clear: view.discs.length > 0 });
    const seats = Array.from({ length: rules.seats }, (_, index) => index + 1);
    const hadFocus = byId("brushes").contains(document.activeElement);
    const brushes = [...seats, ERASER].map((seat) => this.#brushButton(seat));
    update(byId("brushes"), ...brushes);
    if (hadFocus) brushes.find((button) => button.ariaPressed === "true")?.focus();
  }

  /** @param {number} brush */
  #brushButton(brush) {
    const pick = () => this.#app.run(() => this.#change({ brush }));
    const label = brush === ERASER ? "Erase" : colour(brush);
    const element = button(label, pick, { "aria-pressed": brush === this.#editor.brush });
    if (brush !== ERASER) element.prepend(discIcon(brush));
    return element;
  }

  /** @param {Partial<State["editor"]>} changes */
  #change(changes) {
    Object.assign(this.#editor, changes);
    return this.#app.draw();
  }
}
