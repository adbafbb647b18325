// The solver's view of one position: a label over each column, and a few words beside the board.

/** @import { App } from "../app.js" */
import { ask } from "../engine.js";
import { anyOf, capitalised, colour, forecast } from "../words.js";
import { button, byId, enable, html, update } from "./dom.js";
import { drawLine } from "./moves.js";

/** Milliseconds for each column in each round, so that a hard one does not hold up the others. */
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
  #findings = { outlooks: [], best: [] };
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @type {(position: Position, view: View) => void} */
  start(position, view) {
    const app = this.#app;
    this.#findings = { outlooks: [], best: [] };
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
    const open = view.landings.flatMap((landing) => landing?.column ?? []);
    const unsolved = () => open.filter((column) => !this.#findings.outlooks[column - 1]);
    say("Solving…", "You can go on playing meanwhile.");
    this.#label(view, "…");
    for (const milliseconds of rounds) {
      for (const column of unsolved()) {
        const request = { position, known: this.#findings.outlooks, column, milliseconds };
        this.#findings = await ask("analyse", request, signal);
        this.#suggest(this.#findings.best[0] ?? null);
        this.#label(view, "…");
      }
    }
    this.#label(view, "?");
    const { best, outlooks } = this.#findings;
    const outlook = outlooks[best[0] - 1];
    const [mover, columns] = [colour(view.toMove), anyOf(best.toSorted((a, b) => a - b))];
    const longer = button("Search longer", () => {
      if (!signal.aborted)
        this.#app.search((next) => this.#solve(position, view, [LONGER_ROUND], next));
    });
    if (!outlook) {
      const detail =
        "The solver ran out of time on the columns marked “?”. It gets quicker as the board fills.";
      say("Too deep to finish", detail, longer);
      return this.#guess(position, signal);
    }
    const lead = capitalised(forecast(outlook, view.toMove));
    if (unsolved().length > 0)
      return say(lead, `${mover} wins with ${columns}. Those marked “?” are unsolved.`, longer);
    say(lead, `${mover}’s best move is ${columns}.`);
    const line = await ask("line", { position, milliseconds: LINE_TIME }, signal);
    if (line) byId("assessment").append(drawLine(line, 23));
  }

  /** @type {(position: Position, signal: AbortSignal) => Promise<void>} */
  async #guess(position, signal) {
    const { column } = await ask("hint", { position, known: this.#findings.outlooks }, signal);
    this.#suggest(column);
    this.#app.stage.point(column);
    byId("assessment").append(html("p", {}, `The computer’s guess is column ${column}.`));
  }

  /** @type {(view: View, placeholder: string) => void} */
  #label({ landings, toMove }, placeholder) {
    const labels = landings.map((landing, index) => {
      const outlook = this.#findings.outlooks[index];
      if (!landing) return null;
      const blank = { text: placeholder, short: placeholder, spoken: "not solved", tone: "plain" };
      if (!outlook) return { ...blank, best: false };
      const best = this.#findings.best.includes(landing.column);
      return {
        text: outlook.text.replace(" ", "\n"),
        short: `${outlook.result[0].toUpperCase()}${outlook.moves ? `\n${outlook.moves}` : ""}`,
        spoken: `${outlook.text} for ${colour(toMove)}${best ? ", best" : ""}`,
        tone: outlook.result,
        best,
      };
    });
    this.#app.stage.board.label(labels);
  }
}
