// A dialog around a form, which stays open and shows the cause when submitting fails.

import { messageOf } from "../words.js";
import { byId, expect } from "./dom.js";

export class FormDialog {
  #busy = false;

  /** @param {string} name */
  constructor(name) {
    this.dialog = expect(byId(`${name}-dialog`), HTMLDialogElement);
    this.form = expect(byId(`${name}-form`), HTMLFormElement);
  }

  /** @type {(name: string) => HTMLInputElement} */
  input = (name) => expect(this.form.elements.namedItem(name), HTMLInputElement);

  /** @type {(name: string) => HTMLSelectElement} */
  select = (name) => expect(this.form.elements.namedItem(name), HTMLSelectElement);

  show() {
    this.complain("");
    if (!this.dialog.open) this.dialog.showModal();
  }

  /** @param {unknown} problem */
  complain(problem) {
    this.form.querySelector(".problem")?.replaceChildren(messageOf(problem));
  }

  /** Closes the dialog if `work` says that it is done. @param {() => Promise<boolean>} work */
  async attempt(work) {
    if (this.#busy) return;
    this.#busy = true;
    this.form.ariaBusy = "true";
    try {
      if (await work()) this.dialog.close();
    } catch (error) {
      this.show();
      this.complain(error);
    } finally {
      this.#busy = false;
      this.form.ariaBusy = "false";
    }
  }

  /** The field is emptied, so that the same file can be picked again. @type {(name: string, take: (file: File) => void) => void} */
  onFile(name, take) {
    const input = this.input(name);
    input.addEventListener("change", () => {
      const file = input.files?.[0];
      input.value = "";
      if (file) take(file);
    });
  }

  /** @param {() => Promise<boolean>} work */
  onSubmit(work) {
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.attempt(work);
    });
  }
}
