// Opens a room, finds one by its code, or goes back to one.

/** @import { App } from "../app.js" */
import { SIZES } from "../address.js";
import { Refusal } from "../engine.js";
import { prefer, preferences } from "../preferences.js";
import { openRoom, stateOf } from "../rooms/api.js";
import { heldSeats, hold } from "../rooms/seats.js";
import { button, byId, html, update } from "./dom.js";
import { FormDialog } from "./form.js";
import { PRESETS } from "./setup-dialog.js";

const LISTED_ROOMS = 8;

export class FriendDialog extends FormDialog {
  /** @param {App} app */
  constructor(app) {
    super("friend");
    this.app = app;
    const setSize = (/** @type {Omit<Rules, "seats">} */ size) => {
      for (const name of SIZES) this.input(name).valueAsNumber = size[name];
    };
    byId("friend-presets").append(...PRESETS.map((size) => button(size.name, () => setSize(size))));
    this.onSubmit(() => this.#create());
    byId("code-form").addEventListener("submit", (event) => {
      event.preventDefault();
      const code = String(
        new FormData(/** @type {HTMLFormElement} */ (event.target)).get("code"),
      ).trim();
      this.attempt(async () => this.#enter((await stateOf(code)).room));
    });
  }

  open() {
    const hasRooms = this.app.settings.rooms !== null;
    for (const part of this.dialog.querySelectorAll("[data-needs]"))
      part.toggleAttribute("hidden", hasRooms !== (part.getAttribute("data-needs") === "rooms"));
    this.input("name").value = preferences.name;
    const rooms = Object.entries(heldSeats()).reverse().slice(0, LISTED_ROOMS);
    const items = rooms.map(([room, { title }]) =>
      html(
        "li",
        {},
        button(title || "A room", () => this.attempt(() => this.#enter(room)), { value: room }),
      ),
    );
    byId("own-rooms-part").hidden = items.length === 0;
    update(byId("own-rooms"), ...items);
    this.show();
  }

  async #create() {
    if (!this.app.settings.rooms) throw new Refusal("this server has no rooms.");
    const [columns, rows, connect] = SIZES.map((name) => this.input(name).valueAsNumber);
    const [name, seat] = [this.input("name").value.trim(), this.select("seat").value];
    const opened = await openRoom({
      columns,
      rows,
      connect,
      name,
      seats: Number(this.select("seats").value),
      seat: seat === "random" ? seat : Number(seat),
      clock: this.input("clock").value.trim() || null,
      swap: this.input("swap").valueAsNumber || null,
    });
    prefer({ name });
    hold(opened.room, { seat: opened.seat, token: opened.token, title: "", savedGames: 0 });
    return this.#enter(opened.room);
  }

  /** @param {string} room */
  async #enter(room) {
    await this.app.attempt(() => this.app.modes.room.open(room));
    return true;
  }
}
