// Opens a room for a friend or as a challenge, or finds one by its code or its link.

/** @import { App } from "../app.js" */
import { preferences } from "../preferences.js";
import { Refused } from "../refusals.js";
import { openRoom } from "../rooms/api.js";
import { followTyped } from "../rooms/arrival.js";
import { markedName } from "../words.js";
import { byId, expect } from "./dom.js";
import { FormDialog } from "./form.js";
import { addBoardFields, rulesIn } from "./rule-fields.js";

export class FriendDialog extends FormDialog {
  /** @type {Api.Member | undefined} */
  #opponent;

  /** @param {App} app */
  constructor(app) {
    super("friend");
    this.app = app;
    addBoardFields(this);
    this.onSubmit(() => this.#create());
    const code = expect(byId("code-form").querySelector("input"), HTMLInputElement);
    byId("code-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.attempt(() => followTyped(app, code.value.trim(), "room").then(() => true));
    });
  }

  /** @param {Api.Member} [opponent] The person to challenge. */
  open(opponent) {
    const hasRooms = this.app.settings.rooms !== null;
    for (const part of this.dialog.querySelectorAll("[data-needs]"))
      part.toggleAttribute("hidden", hasRooms !== (part.getAttribute("data-needs") === "rooms"));
    if (Boolean(opponent) !== Boolean(this.#opponent))
      this.select("seat").value = opponent ? "random" : "1";
    this.#opponent = opponent;
    byId("code-form").hidden ||= Boolean(opponent);
    byId("friend-seats").hidden = Boolean(opponent);
    byId("friend-title").textContent = opponent
      ? `Challenge ${markedName(opponent)}`
      : "Play a friend";
    byId("friend-submit").textContent = opponent ? "Send the challenge" : "Create a link";
    this.select("seat").options[1].text = opponent ? "Your opponent" : "Your friend";
    Object.assign(this.input("name"), {
      required: Boolean(opponent),
      placeholder: opponent ? "" : "Optional",
    });
    this.input("name").value = preferences.name;
    this.show();
  }

  async #create() {
    if (!this.app.settings.rooms) throw new Refused("this server has no rooms.");
    const [name, seat] = [this.input("name").value.trim(), this.select("seat").value];
    const { person } = this.app;
    const opened = await openRoom((await person.identity()).token, {
      ...rulesIn(this),
      name,
      seats: this.#opponent ? 2 : Number(this.select("seats").value),
      seat: seat === "random" ? seat : Number(seat),
      opponent: this.#opponent?.person,
      rated: this.input("rated").checked,
      public: this.input("public").checked,
    });
    person.takeName(name);
    await this.app.attempt(() => this.app.enterRoom(opened.room));
    return true;
  }
}
