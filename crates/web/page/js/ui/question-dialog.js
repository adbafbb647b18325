// Asks before something is done that is hard to undo.

import { byId } from "./dom.js";
import { FormDialog } from "./form.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} text
 * @property {string} yes
 * @property {string} [no]
 * @property {HTMLOptionElement[]} [choices]
 * @property {(choice: number) => Promise<unknown>} act It gets the index of the choice.
 */

export class QuestionDialog extends FormDialog {
  /** @type {Question | undefined} */
  #question;

  constructor() {
    super("question");
    byId("question-no").addEventListener("click", () => this.dialog.close());
    this.onSubmit(async () => {
      await this.#question?.act(this.select("choice").selectedIndex);
      return true;
    });
  }

  /** @param {Question} question */
  ask(question) {
    this.#question = question;
    for (const part of /** @type {const} */ (["title", "text", "yes"]))
      byId(`question-${part}`).textContent = question[part];
    byId("question-no").textContent = question.no ?? "Cancel";
    byId("question-choice").hidden = !question.choices;
    this.select("choice").replaceChildren(...(question.choices ?? []));
    this.show();
  }
}
