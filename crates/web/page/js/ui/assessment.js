// The coach's view of one position: a label over each column, and a few words beside the board.

/** @import { App } from "../app.js" */
import { ask } from "../engine.js";
import { anyOf, capitalised, colour, colours, forecast, isSure } from "../words.js";
import { button, byId, enable, html, update } from "./dom.js";
import { drawLine } from "./moves.js";

/**
 * Milliseconds for each column in each round, so that a hard one does not hold up the others.
 * A round ends with as long again for estimates of the columns that are left.
 */
const ROUNDS = [150, 1200];
const LONGER_ROUND = 10_000;
const LINE_TIME = 3000;

/** @type {(lead: string, detail: string, ...rest: Node[]) => void} */
function say(lead, detail, ...rest) {
  update(byId("assessment"), html("p", { class: "lead" }, lead), html("p", {}, detail), ...rest);
}

export class Assessment {
  /** The column that Best move plays. @type {number | null} */
  best = null;
  /** @type {Findings} */
  #findings = { worths: [], best: [] };
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @type {(position: Position, view: View) => void} */
  start(position, view) {
    const app = this.#app;
    this.#findings = { worths: [], best: [] };
    this.#suggest(null);
    if (view.over) {
      app.stage.caption("");
      say("The game is over", "Undo a move to see what else could have happened.");
    } else if (view.whyUnsolvable) {
      app.stage.caption("The solver cannot take this game.");
      say("No exact answer", `${capitalised(view.whyUnsolvable)}.`);
      app.search((signal) => this.#guess(position, signal));
    } else {
      app.stage.caption(`Each column’s result for ${colour(view.toMove)}`);
      app.search((signal) => this.#solve(position, view, ROUNDS, signal));
    }
  }

  /** @param {number | null} column */
  #suggest(column) {
    this.best = column;
    enable("analysis", { best: column !== null });
  }

  /** @type {(position: Position, view: View, rounds: number[], signal: AbortSignal) => Promise<void>} */
  async #solve(position, view, rounds, signal) {
    /** @type {(column: number | null, milliseconds: number) => Promise<void>} */
    const step = async (column, milliseconds) => {
      const request = { position, known: this.#findings.worths, column, milliseconds };
      this.#findings = await ask("analyse", request, signal);
      this.#suggest(this.#findings.best[0] ?? null);
      this.#label(view, "…");
    };
    say("Solving…", "You can go on playing meanwhile.");
    this.#label(view, "…");
    for (const milliseconds of rounds) {
      for (const column of this.#unsolved(view)) await step(column, milliseconds);
      if (this.#unsolved(view).length === 0) break;
      await step(null, milliseconds);
      if (this.best) say(this.#lead(view), "Still thinking…");
    }
    this.#label(view, "?");
    await this.#conclude(position, view, signal);
  }

  /** @param {View} view */
  #unsolved({ landings }) {
    const open = landings.flatMap((landing) => landing?.column ?? []);
    return open.filter((column) => !("result" in (this.#findings.worths[column - 1] ?? {})));
  }

  /** @param {View} view */
  #lead({ toMove }) {
    const { best, worths } = this.#findings;
    const worth = worths[best[0] - 1];
    return worth ? capitalised(forecast(worth, toMove)) : "Too deep to finish";
  }

  /** @type {(position: Position, view: View, signal: AbortSignal) => Promise<void>} */
  async #conclude(position, view, signal) {
    const { best, worths } = this.#findings;
    const [mover, columns] = [colour(view.toMove), anyOf(best.toSorted((a, b) => a - b))];
    const [lead, unsolved] = [this.#lead(view), this.#unsolved(view)];
    const longer = button("Search longer", () => {
      if (!signal.aborted)
        this.#app.search((next) => this.#solve(position, view, [LONGER_ROUND], next));
    });
    if (best.length === 0) {
      const detail =
        "The solver ran out of time on the columns marked “?”. It gets quicker as the board fills.";
      say(lead, detail, longer);
      return this.#guess(position, signal);
    }
    if (unsolved.length === 0) {
      say(lead, `With perfect play, ${mover}’s best move is ${columns}.`);
      const line = await ask("line", { position, milliseconds: LINE_TIME }, signal);
      if (line) byId("assessment").append(drawLine(line, 23));
    } else if (unsolved.every((column) => worths[column - 1])) {
      const hasChances = worths.some((worth) => worth && !isSure(worth));
      const note = hasChances ? " “~” marks an estimate, in which a draw counts half." : "";
      say(lead, `${mover}’s best move looks like ${columns}.${note}`, longer);
      const line = await ask("likelyLine", { position, column: best[0] }, signal);
      byId("assessment").querySelector("button")?.before(drawLine(line, 23));
    } else {
      say(lead, `${mover} wins with ${columns}. Those marked “?” are unsolved.`, longer);
    }
  }

  /** @type {(position: Position, signal: AbortSignal) => Promise<void>} */
  async #guess(position, signal) {
    const { column } = await ask(
      "hint",
      { position, known: this.#findings.worths, colours: colours() },
      signal,
    );
    this.#suggest(column);
    this.#app.stage.point(column);
    byId("assessment").append(html("p", {}, `The computer’s guess is column ${column}.`));
  }

  /** @type {(view: View, placeholder: string) => void} */
  #label({ landings, toMove }, placeholder) {
    const labels = landings.map((landing, index) => {
      const worth = this.#findings.worths[index];
      if (!landing) return null;
      const blank = { text: placeholder, short: placeholder, spoken: "not solved", tone: "plain" };
      if (!worth) return { ...blank, best: false };
      const best = this.#findings.best.includes(landing.column);
      const label = labelOf(worth);
      const spoken = `${label.spoken} for ${colour(toMove)}${best ? ", best" : ""}`;
      return { ...label, spoken, best };
    });
    this.#app.stage.board.label(labels);
  }
}

/** @type {(worth: Worth) => { text: string, short: string, spoken: string, tone: string }} */
function labelOf(worth) {
  if ("result" in worth) {
    const { text, result, moves } = worth;
    const short = `${result[0].toUpperCase()}${moves ? `\n${moves}` : ""}`;
    return { text: text.replace(" ", "\n"), short, spoken: text, tone: result };
  }
  if (isSure(worth)) {
    const tone = worth.expected > 0 ? "win" : "loss";
    return { text: tone, short: tone[0].toUpperCase(), spoken: `forced ${tone}`, tone };
  }
  const spoken = `estimated ${worth.percent}% chance`;
  return { text: `~${worth.percent}%`, short: `~${worth.percent}\n%`, spoken, tone: "draw" };
}
