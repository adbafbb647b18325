// The help that a person can have while playing: hints, in steps if wished, and warnings.

/** @import { App } from "../app.js" */
import { ask } from "../engine.js";
import { keyOf } from "../positions.js";
import { prefer, preferences } from "../preferences.js";
import { colours, forecast, isSure } from "../words.js";
import { byId, enable } from "./dom.js";
import { notify } from "./notice.js";

const SWITCHES = /** @type {const} */ (["threats", "hintSteps", "warnings"]);

/**
 * Shows the idea at step 0 and the place at step 1, and says whether `step` was one of those.
 * @type {(app: App, advice: Advice | null, step: number) => boolean}
 */
export function showAdvice({ stage }, advice, step) {
  if (!advice || step > 1) return false;
  const landings = advice.columns.flatMap((column) => stage.view?.landings[column - 1] ?? []);
  stage.board.mark(
    step === 0 ? [] : landings.map((cell) => ({ ...cell, kind: "target", text: "?" })),
  );
  stage.tell(`${[advice.idea, advice.place][step]} Press Hint for more.`);
  return true;
}

export class Help {
  /** The last hint, its position, and the step on show. @type {{ of: string, hint: Hint, step: number } | undefined} */
  #hinted;
  /** The position and the column of the last warning. */
  #warned = "";
  #app;
  #onHelp;

  /**
   * @param {App} app
   * @param {(aid: Aid) => void} onHelp Told of each hint and each warning.
   * @param {() => void} onSwitch
   */
  constructor(app, onHelp, onSwitch) {
    this.#app = app;
    this.#onHelp = onHelp;
    for (const input of byId("help").querySelectorAll("input")) {
      const name = SWITCHES.find((name) => name === input.name) ?? "threats";
      input.checked = preferences[name];
      input.addEventListener("change", () => {
        prefer({ [name]: input.checked });
        app.stage.drawThreats();
        onSwitch();
      });
    }
  }

  /** @type {(position: Position, usualCaption: string) => void} */
  hint(position, usualCaption) {
    const { stage } = this.#app;
    this.#onHelp("hint");
    if (this.#hinted?.of === keyOf(position)) {
      this.#hinted.step += 1;
      return this.#show(this.#hinted);
    }
    stage.tell("Looking for a good move…");
    enable("play", { hint: false });
    this.#app.search(async (signal) => {
      try {
        const hint = await ask("hint", { position, known: [], colours: colours() }, signal);
        this.#hinted = { of: keyOf(position), hint, step: 0 };
        this.#show(this.#hinted);
      } catch (error) {
        if (!signal.aborted) stage.caption(usualCaption);
        throw error;
      } finally {
        if (!signal.aborted) enable("play", { hint: true });
      }
    });
  }

  /** Whether a move is held back, since it loses at once. @type {(position: Position, column: number) => Promise<boolean>} */
  async warnsOf(position, column) {
    const attempt = `${keyOf(position)};${column}`;
    if (!preferences.warnings || this.#warned === attempt) return false;
    const reason = await ask("warn", { position, column, colours: colours() });
    if (!reason) return false;
    this.#warned = attempt;
    this.#onHelp("warning");
    if (!reason.missed) this.#app.stage.explain(reason.showing);
    notify(`Careful! ${reason.teaser}`, {
      label: "Play it anyway",
      act: () => this.#app.stage.choose(column),
    });
    return true;
  }

  /** @param {{ hint: Hint, step: number }} hinted */
  #show({ hint: { column, worth, advice }, step }) {
    const { stage } = this.#app;
    if (preferences.hintSteps && showAdvice(this.#app, advice, step)) return;
    stage.point(column);
    const lead = worth && isSure(worth) ? "With perfect play," : "It leaves";
    const reason = worth
      ? `${lead} ${forecast(worth, stage.view?.toMove ?? 1)}.`
      : "This is a guess: the solver cannot finish here.";
    stage.tell(`Try column ${column}. ${reason}`);
  }
}
