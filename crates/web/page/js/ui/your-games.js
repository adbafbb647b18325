// Every room and tournament of the person at this browser, and the link that moves them to another device.

/** @import { App } from "../app.js" */
import { ownProgressOf, titleOf } from "../club/words.js";
import { hasGames, personName } from "../rooms/arrival.js";
import { identities, lookUp } from "../rooms/identities.js";
import { linkToPerson } from "../rooms/links.js";
import { boardName, counted, markedName } from "../words.js";
import { button, byId, expect, html, opensElsewhere, update } from "./dom.js";
import { FormDialog } from "./form.js";
import { createLinkCard } from "./link-card.js";
import { OFFERS } from "./play-words.js";
import { isAsked } from "./room-news.js";

/** @type {(room: Api.OwnState) => number} */
function rankOf(room) {
  if (room.my_turn) return 0;
  return isAsked(room) ? 1 : 2 + ["playing", "waiting", "over"].indexOf(room.status);
}

/** @type {(room: Api.OwnState) => boolean} */
const isDue = (room) => room.my_turn || isAsked(room);

/** @param {Api.OwnState} room */
function standingOf(room) {
  const { status, offer, players, to_move, winner, end, seat, challenge } = room;
  const name = (/** @type {number} */ seat) => markedName(players[seat - 1]);
  if (room.my_turn) return "Your turn";
  if (offer && isAsked(room)) return OFFERS[offer.kind](name(offer.seat));
  if (challenge?.declined) return `${markedName(challenge)} declined`;
  if (status === "waiting") return `Waiting for ${challenge ? markedName(challenge) : "players"}`;
  if (to_move !== null) return `Waiting for ${name(to_move)}`;
  if (winner !== null) return winner === seat ? "You won" : `${name(winner)} won`;
  return end === "draw" || end === "agreed"
    ? "Drawn"
    : end === "aborted"
      ? "Aborted"
      : "Nobody won";
}

/** @param {Api.OwnState} room */
function rowOf(room) {
  const { players, moves, game, clock, pairing } = room;
  const title = titleOf(room);
  const details = [
    pairing && "In a tournament",
    game > 1 && `Game ${game}, ${players.map(({ wins }) => wins).join("–")}`,
    counted(moves.length, "move"),
    boardName({ ...room, seats: players.length }),
    clock,
  ];
  const link = html(
    "a",
    { href: `r/${room.room}`, "data-room": room.room },
    html("b", {}, title),
    html("span", { class: isDue(room) ? "due" : undefined }, standingOf(room)),
    html("small", {}, details.filter(Boolean).join(" · ")),
  );
  return html("li", {}, link);
}

/** @param {Api.OwnTournament} own */
function tournamentRow(own) {
  const target = { href: `t/${own.tournament}`, "data-tournament": own.tournament };
  const lines = [html("b", {}, own.name), html("span", {}, ownProgressOf(own))];
  return html("li", {}, html("a", target, ...lines));
}

export class YourGames extends FormDialog {
  #showLink = createLinkCard("person-link");
  #moving = expect(byId("person-link"), HTMLDetailsElement);
  #app;

  /** @param {App} app */
  constructor(app) {
    super("your-games");
    this.#app = app;
    app.person.listen(() => this.dialog.open && this.#draw());
    byId("own-rooms").addEventListener("click", (event) => {
      const link = event.target instanceof Element && event.target.closest("a");
      if (!link || opensElsewhere(event)) return;
      event.preventDefault();
      const { room, tournament = "" } = link.dataset;
      const enter = () => (room ? app.enterRoom(room) : app.enterTournament(tournament));
      this.attempt(() => app.attempt(enter).then(() => true));
    });
    // The link is a secret, so it is drawn only when it is asked for.
    this.#moving.addEventListener("toggle", () =>
      this.#drawLink().catch((error) => this.complain(error)),
    );
    this.onSubmit(async () => false);
  }

  open(toMove = false) {
    this.#moving.open = toMove;
    this.#draw();
    this.show();
    this.#drawOthers().catch((error) => this.complain(error));
  }

  #draw() {
    const { person } = this.#app;
    // A tournament stands for its pairings that have ended.
    const rooms = [...person.rooms.values()].filter(({ pairing }) => !pairing?.ended).reverse();
    rooms.sort((a, b) => rankOf(a) - rankOf(b));
    const rows = [
      ...rooms.filter(isDue).map(rowOf),
      ...[...person.tournaments.values()].reverse().map(tournamentRow),
      ...rooms.filter((room) => !isDue(room)).map(rowOf),
    ];
    byId("own-rooms-empty").hidden = rows.length > 0;
    update(byId("own-rooms"), ...rows);
  }

  async #drawLink() {
    if (!this.#moving.open) return;
    const { token } = await this.#app.person.identity();
    this.#showLink(linkToPerson(token, this.#app.settings));
  }

  /** The other people that this browser has been, if they have games on this server. */
  async #drawOthers() {
    const { person } = this.#app;
    const own = await person.identity();
    const buttons = [];
    for (const identity of identities().filter((other) => other.person !== own.person)) {
      const me = await lookUp(identity.token);
      const become = () => person.become(identity).then(() => this.open());
      if (me && hasGames(me)) buttons.push(button(`Play as ${personName(me)}`, become));
    }
    byId("other-people").replaceChildren(...buttons);
  }
}
