// Sets a tournament up.

/** @import { App } from "../app.js" */
import { byId, html } from "../ui/dom.js";
import { FormDialog } from "../ui/form.js";
import { addBoardFields, rulesIn } from "../ui/rule-fields.js";
import { openTournament } from "./api.js";
import { FORMATS } from "./words.js";

export class TournamentDialog extends FormDialog {
  #app;

  /** @param {App} app */
  constructor(app) {
    super("tournament");
    this.#app = app;
    const choices = Object.entries(FORMATS).map(([value, { name }], index) => {
      const choice = { type: "radio", name: "format", value, checked: index === 0 || undefined };
      return html("label", {}, html("input", choice), name);
    });
    byId("formats").append(...choices);
    byId("formats").addEventListener("change", () => this.#showFormat());
    // The browser cannot point at a field that is folded away.
    this.form.addEventListener(
      "invalid",
      ({ target }) =>
        target instanceof Element && target.closest("details")?.setAttribute("open", ""),
      true,
    );
    addBoardFields(this);
    this.#showFormat();
    this.onSubmit(() => this.#create());
  }

  get #format() {
    return /** @type {Api.Format} */ (new FormData(this.form).get("format"));
  }

  #showFormat() {
    byId("format-help").textContent = FORMATS[this.#format].idea;
    for (const label of this.form.querySelectorAll("[data-format]")) {
      const isIdle = label.getAttribute("data-format") !== this.#format;
      label.toggleAttribute("hidden", isIdle);
      label.querySelector("input")?.toggleAttribute("disabled", isIdle);
    }
  }

  async #create() {
    const [app, format] = [this.#app, this.#format];
    const { tournament } = await openTournament((await app.person.identity()).token, {
      ...rulesIn(this),
      name: this.input("name").value.trim(),
      format,
      rounds: (format === "swiss" && this.input("rounds").valueAsNumber) || null,
      duration: format === "arena" ? `${this.input("minutes").valueAsNumber}m` : null,
      games: this.input("games").valueAsNumber,
      rated: this.input("rated").checked,
      public: this.input("public").checked,
    });
    await app.attempt(() => app.enterTournament(tournament));
    return true;
  }
}
