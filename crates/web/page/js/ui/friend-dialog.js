// Opens a room, or finds one by its code or its link.

/** @import { App } from "../app.js" */
import { SIZES } from "../address.js";
import { preferences } from "../preferences.js";
import { hasCode, Refused, refused } from "../refusals.js";
import { openRoom, stateOf } from "../rooms/api.js";
import { followRoomLink } from "../rooms/arrival.js";
import { roomIn } from "../rooms/links.js";
import { button, byId } from "./dom.js";
import { FormDialog } from "./form.js";
import { notify } from "./notice.js";
import { PRESETS } from "./setup-dialog.js";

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
      this.attempt(() => this.#find(code));
    });
  }

  open() {
    const hasRooms = this.app.settings.rooms !== null;
    for (const part of this.dialog.querySelectorAll("[data-needs]"))
      part.toggleAttribute("hidden", hasRooms !== (part.getAttribute("data-needs") === "rooms"));
    this.input("name").value = preferences.name;
    this.show();
  }

  async #create() {
    if (!this.app.settings.rooms) throw new Refused("this server has no rooms.");
    const [columns, rows, connect] = SIZES.map((name) => this.input(name).valueAsNumber);
    const [name, seat] = [this.input("name").value.trim(), this.select("seat").value];
    const { person } = this.app;
    const opened = await openRoom((await person.identity()).token, {
      columns,
      rows,
      connect,
      name,
      seats: Number(this.select("seats").value),
      seat: seat === "random" ? seat : Number(seat),
      clock: this.input("clock").value.trim() || null,
      swap: this.input("swap").valueAsNumber || null,
    });
    person.takeName(name);
    await this.app.attempt(() => this.app.enterRoom(opened.room));
    return true;
  }

  /** @param {string} typed A code, or a whole link. */
  async #find(typed) {
    const [app, linked] = [this.app, roomIn(typed)];
    const { token } = await app.person.identity();
    const { room, seat, status } = await stateOf(
      token,
      linked ?? (typed.replace(/\W/g, "") || "-"),
    ).catch((error) => {
      const isElsewhere =
        linked && hasCode(error, "no-such-room") && !typed.includes(location.host);
      throw isElsewhere
        ? new Refused("That link is for another server. Open it as an address.")
        : error;
    });
    await app.attempt(() => (linked ? followRoomLink(app, typed) : app.enterRoom(room)));
    if (!linked && seat === null && status !== "waiting")
      notify(refused({ code: "room-full" }).message);
    return true;
  }
}
