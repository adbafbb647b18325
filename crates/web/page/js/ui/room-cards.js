// What only a room has beside its board: the invitation, the way in, and the way out.

/** @import { App } from "../app.js" */
import { preferences } from "../preferences.js";
import { linkToRoom, readableCode } from "../rooms/links.js";
import { messageOf } from "../words.js";
import { actionButton, byId, expect, html } from "./dom.js";
import { createLinkCard } from "./link-card.js";
import { DISMISS, notify } from "./notice.js";
import { REACTIONS, termsOf } from "./play-words.js";

export class RoomCards {
  #showInvitation = createLinkCard("invitation");
  #name = expect(byId("room-join").querySelector("input"), HTMLInputElement);
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const buttons = Object.entries(REACTIONS).map(([value, label]) =>
      html("button", { type: "button", "data-action": "react", value }, label),
    );
    byId("reactions").append(...buttons);
    byId("room-join").addEventListener("submit", (event) => {
      event.preventDefault();
      app.room?.join(this.#name.value.trim()).catch((error) => notify(messageOf(error), DISMISS));
    });
  }

  /** @type {Record<string, Task>} */
  actions = {
    watch: () => this.#watchOnly(true),
    "want-seat": () => this.#watchOnly(false),
    "move-device": () => this.#app.yourGames.open(true),
    tournament: () => {
      const pairing = this.#app.room?.state?.pairing;
      return pairing && this.#app.enterTournament(pairing.tournament);
    },
    leave: () => {
      this.#app.state.room = undefined;
      return this.#app.draw();
    },
  };

  draw() {
    const { room, state, settings, person } = this.#app;
    const table = room?.table;
    const [isWaiting, isSeated] = [table?.phase === "waiting", typeof table?.own === "number"];
    const onlyWatches = state.watchedRoom === state.room;
    const challenge = room?.state?.challenge;
    const mayJoin =
      isWaiting && !isSeated && (!challenge || challenge.person === person.me?.person);
    byId("invitation").hidden = !isWaiting || !isSeated || Boolean(challenge);
    byId("room-join").hidden = !mayJoin || onlyWatches;
    byId("to-tournament").hidden = !room?.state?.pairing;
    actionButton("play", "want-seat").hidden = !mayJoin || !onlyWatches;
    byId("concessions")
      .querySelector('[data-action="abort"]')
      ?.replaceChildren(isWaiting && challenge ? "Withdraw the challenge" : "Abort the game");
    actionButton("play", "move-device").hidden = !isSeated;
    actionButton("play", "leave").textContent =
      isSeated && table?.phase !== "over" ? "Leave for now" : "Leave";
    this.#name.defaultValue = preferences.name;
    if (!room || !table || !isWaiting) return;
    for (const terms of byId("play").querySelectorAll(".terms"))
      terms.textContent = termsOf(table, Boolean(room.state?.rated));
    byId("room-code").textContent = readableCode(room.state?.code ?? "");
    if (isSeated) this.#showInvitation(linkToRoom(room.id, settings));
  }

  /** @param {boolean} onlyWatches */
  #watchOnly(onlyWatches) {
    const { state } = this.#app;
    state.watchedRoom = onlyWatches ? state.room : undefined;
    return this.#app.draw();
  }
}
