// What shows above every tab of the page: the challenges to answer, and the wait for a quick match.

/** @import { App } from "../app.js" */
import { actIn, insist, joinRoom } from "../rooms/api.js";
import { button, byId, html, update } from "../ui/dom.js";
import { DISMISS, notify } from "../ui/notice.js";
import { challengerOf } from "../ui/play-words.js";
import { bell } from "../ui/sound.js";
import { markedName, messageOf } from "../words.js";
import { dotted, shortTerms } from "./words.js";

/** @type {(text: string, details: string, ...buttons: HTMLElement[]) => HTMLElement} */
const call = (text, details, ...buttons) =>
  html(
    "div",
    {},
    html("p", {}, html("b", {}, text), html("small", {}, details)),
    html("div", { class: "buttons small" }, ...buttons),
  );

export class Calls {
  /** Whom each of the person's own challenges waits for, by room. @type {Map<string, Api.Challenge>} */
  #sent = new Map();
  /** How many challenges were there to answer when they were last shown. */
  #shown = 0;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.person.listen(() => {
      this.#followSent();
      this.draw();
    });
  }

  draw() {
    const { person, state } = this.#app;
    // Nobody may disturb a tournament's game.
    const isPaired =
      state.mode === "play" && person.rooms.get(state.room ?? "")?.pairing?.ended === false;
    const challenges = isPaired ? [] : [...person.challenges.values()];
    if (challenges.length > this.#shown) bell();
    this.#shown = challenges.length;
    const [first, ...more] = challenges;
    const calls = [
      first && this.#challenge(first, more.length),
      state.seek && this.#wait(state.seek.wish),
    ];
    update(byId("calls"), ...calls.flatMap((call) => call ?? []));
  }

  /** @type {(room: Api.State, more: number) => HTMLElement} */
  #challenge(state, more) {
    const { room } = state;
    // Its value keeps a button from outliving its challenge.
    const accept = button("Accept", () => this.#try(() => this.#accept(room)), {
      class: "primary",
      value: room,
    });
    const decline = button("Decline", () => this.#try(() => this.#decline(room)));
    const details = dotted([shortTerms(state), more > 0 && `${more} more to answer`]);
    return call(`${challengerOf(state.players)} challenges you.`, details, accept, decline);
  }

  /** @param {SeekWish} wish */
  #wait(wish) {
    const cancel = button("Stop looking", () =>
      this.#try(() => this.#app.attempt(() => this.#app.seeker.cancel())),
    );
    return call("Looking for an opponent…", shortTerms(wish), cancel);
  }

  /** @param {string} room */
  async #accept(room) {
    const app = this.#app;
    await insist(async () => joinRoom((await app.person.identity()).token, room, {}));
    if (app.room?.id === room) await app.room.load();
    await app.attempt(() => app.enterRoom(room));
    await app.attempt(() => app.seeker.cancel());
  }

  /** @param {string} room */
  async #decline(room) {
    await actIn((await this.#app.person.identity()).token, room, { action: "decline" }, null);
  }

  /** @param {() => Promise<unknown>} work */
  #try(work) {
    work().catch((error) => notify(messageOf(error), DISMISS));
  }

  /** Tells a challenger who is looking elsewhere of the answer. */
  #followSent() {
    const app = this.#app;
    for (const { room, status, challenge } of app.person.rooms.values()) {
      const sent = this.#sent.get(room);
      if (status === "waiting" && challenge) this.#sent.set(room, challenge);
      else if (sent && this.#sent.delete(room) && app.room?.id !== room) {
        const visit = { label: "Go to the room", act: () => app.run(() => app.enterRoom(room)) };
        if (challenge?.declined)
          notify(`${markedName(sent)} has declined your challenge.`, DISMISS);
        else if (status === "playing")
          notify(`${markedName(sent)} has accepted your challenge.`, visit);
      }
    }
  }
}
