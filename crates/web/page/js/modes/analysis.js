// Free play for both sides in a tree of variations, with the solver's result over each column.

/** @import { App } from "../app.js" */
import { ask } from "../engine.js";
import { keyOf, shown } from "../positions.js";
import { onChangeElsewhere, recall, remember } from "../storage.js";
import { Assessment } from "../ui/assessment.js";
import { byId, enable } from "../ui/dom.js";
import { drawMoves } from "../ui/moves.js";
import { notify } from "../ui/notice.js";
import { drawVariations } from "../ui/variations.js";

/** One tree for each set of rules, shared by every tab. @type {(rules: Rules) => string} */
const treeName = (rules) => keyOf({ rules, moves: [] });
/** @type {() => Record<string, number[][]>} */
const trees = () => recall("analysis", {});
/** @type {(rules: Rules, lines: number[][]) => void} */
const keepTree = (rules, lines) => remember("analysis", { ...trees(), [treeName(rules)]: lines });

/** @implements {Mode} */
export class Analysis {
  #app;
  #assessment;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#assessment = new Assessment(app);
    onChangeElsewhere("analysis", () => app.run(() => app.mode === this && app.draw()));
  }

  /** @type {Record<string, Task>} */
  actions = {
    first: () => this.#go(0),
    back: () => this.#go(this.line().cursor - 1),
    forward: () => this.#go(this.line().cursor + 1),
    best: () => this.#assessment.best && this.choose(this.#assessment.best),
    play: () => {
      const { session } = this.#app.match.table;
      return this.#app.start({ practice: { session, position: shown(this.line()) } });
    },
    edit: () => this.#app.enter("editor"),
    remove: () => this.#remove(),
  };

  line() {
    return this.#app.state.analysis;
  }

  /** @returns {LinkParts} */
  link() {
    return { ...shown(this.line()), mode: "analysis" };
  }

  /** @returns {Assistance} */
  gives() {
    return { aid: "analysis", position: shown(this.line()) };
  }

  /** Stays where it was, unless the other tab shows something new. @param {Mode} from */
  enter(from) {
    if (from.link().mode === "analysis") return;
    const { rules, moves, cursor } = from.line();
    const source = keyOf(shown(from.line()));
    if (source !== this.line().source) this.#app.state.analysis = { rules, moves, cursor, source };
  }

  /** Shows a line that was not explored here, and keeps it. @param {Line} line */
  async adopt({ rules, moves, cursor }) {
    Object.assign(this.line(), { rules, moves, cursor });
    const { lines } = await this.#explore(null, [moves]);
    keepTree(rules, lines);
    this.#app.state.mode = "analysis";
    await this.#app.draw();
  }

  /** @param {number} column */
  async choose(column) {
    if (this.#app.stage.accepts(column)) await this.#change({ play: column });
  }

  async draw() {
    const app = this.#app;
    const line = this.line();
    const { view, variations, lines } = await this.#explore(null);
    app.stage.show(view, { playable: !view.over });
    drawMoves(byId("analysis-moves"), line, (ply) => app.run(() => this.#go(ply)));
    drawVariations("analysis-variations", line.rules, variations, ({ moves, shared }) =>
      app.run(() => this.#show({ moves, cursor: shared + 1 })),
    );
    enable("analysis", {
      first: line.cursor > 0,
      back: line.cursor > 0,
      forward: line.cursor < line.moves.length,
      play: !view.over,
      remove: line.moves.length + lines.length > 0,
    });
    this.#assessment.start(shown(line), view);
  }

  /** @type {(change: StudyChange | null, more?: number[][]) => Promise<Explored>} */
  #explore(change, more = []) {
    const { rules, moves, cursor } = this.line();
    const lines = [...(trees()[treeName(rules)] ?? []), ...more];
    return ask("explore", { lines, line: { rules, moves }, cursor, change });
  }

  /** @param {StudyChange} change */
  async #change(change) {
    const { lines, moves, cursor } = await this.#explore(change);
    keepTree(this.line().rules, lines);
    Object.assign(this.line(), { moves, cursor });
    await this.#app.draw();
  }

  /** Goes to another line, and keeps the one that it leaves. @param {{ moves: number[], cursor: number }} next */
  async #show(next) {
    const { rules, moves } = this.line();
    keepTree(rules, (await this.#explore(null, [moves])).lines);
    Object.assign(this.line(), next);
    await this.#app.draw();
  }

  async #remove() {
    const line = { ...this.line() };
    const removed = trees()[treeName(line.rules)] ?? [];
    await this.#change("remove");
    const what = line.cursor === 0 ? "Every line" : `Move ${line.cursor}, with all that followed,`;
    const restore = () => {
      keepTree(line.rules, [...removed, ...(trees()[treeName(line.rules)] ?? [])]);
      return this.adopt(line);
    };
    notify(`${what} was deleted.`, { label: "Put it back", act: () => this.#app.run(restore) });
  }

  /** @param {number} cursor */
  #go(cursor) {
    this.line().cursor = Math.max(0, Math.min(cursor, this.line().moves.length));
    return this.#app.draw();
  }
}
