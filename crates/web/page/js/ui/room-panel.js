// The panel beside a room's board.

import { rulesOf } from "../rooms/seats.js";
import { boardName, colour } from "../words.js";
import { actionButton, byId, discIcon, enable, html, update } from "./dom.js";
import { createLinkCard } from "./link-card.js";
import { drawMoves } from "./moves.js";
import { drawSteps } from "./next-steps.js";
import { nameOf, REACTIONS } from "./room-words.js";

export class RoomPanel {
  #showInvitation = createLinkCard("invitation");
  #showSeatLink = createLinkCard("seat-link");
  #seatLink = "";

  constructor() {
    const buttons = Object.entries(REACTIONS).map(([value, label]) =>
      html("button", { type: "button", "data-action": "react", value }, label),
    );
    byId("reactions").append(...buttons);
    // The link is a secret, so it is drawn only when it is asked for.
    byId("seat-link").addEventListener("toggle", () => this.#showSeatLink(this.#seatLink));
  }

  /** Shows nothing but the way out. */
  clear() {
    for (const part of byId("room").querySelectorAll(":scope > :not(#room-exit)"))
      part.toggleAttribute("hidden", true);
  }

  /** @type {(state: Api.State, held: HeldSeat | undefined, link: string, wantsSeat: boolean) => void} */
  draw(state, held, link, wantsSeat) {
    const { status, moves, offer, code } = state;
    const [own, isWaiting] = [held?.seat, status === "waiting"];
    const shown = {
      invitation: isWaiting && Boolean(own),
      "room-join": isWaiting && !own && wantsSeat,
      "room-steps": true,
      "room-players-card": true,
      reactions: Boolean(own) && !isWaiting,
      "room-actions": Boolean(own) && status === "playing",
      "room-moves-card": !isWaiting,
      "seat-link": Boolean(own),
    };
    for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
    if (shown.invitation) this.#showInvitation(link);
    byId("room-code").textContent = code?.replace(/^..../, "$&-") ?? "";
    const seatLink = held ? `${link}#seat=${held.seat}.${held.token}` : "";
    if (seatLink !== this.#seatLink) byId("seat-link").removeAttribute("open");
    this.#seatLink = seatLink;
    drawSteps(byId("room-steps"), steps(state, own, wantsSeat));
    drawPlayers(state, own);
    const hasMoved = own !== undefined && moves.length >= state.players[own - 1].disc;
    enable("room", { undo: !offer && hasMoved, draw: !offer });
    actionButton("room", "leave").textContent =
      own && status !== "over" ? "Leave for now" : "Leave";
    drawMoves(byId("room-moves"), { rules: rulesOf(state), moves, cursor: moves.length }, () => {});
  }
}

/** Each button's action and label. @type {(state: Api.State, own: number | undefined, wantsSeat: boolean) => (string[] | false)[]} */
function steps({ status, players, offer, choosing_side, to_move, moves }, own, wantsSeat) {
  const review = status === "over" &&
    players.length === 2 &&
    moves.length > 0 && ["review", "Review game"];
  if (!own) return [review, status === "waiting" && !wantsSeat && ["offerSeat", "Take a seat"]];
  if (offer && players[own - 1].asked)
    return [["accept", `Accept the ${offer.kind}`], ["decline", "Decline"], review];
  if (choosing_side && to_move === own)
    return [
      ["swap", `Swap: play ${colour(1)}`],
      ["stay", `Stay: play ${colour(2)}`],
    ];
  return [status === "over" && !offer && ["rematch", "Rematch"], review];
}

/** @type {(state: Api.State, own: number | undefined) => void} */
function drawPlayers(state, own) {
  const { players, game, clock, to_move, winner } = state;
  const terms = [boardName(rulesOf(state)), clock].filter(Boolean).join(", ");
  update(byId("room-title"), `Game ${game}`, html("span", {}, terms));
  const rows = players.map(({ name, disc, wins, connected }, index) => {
    const presence = index + 1 === own ? "you" : name !== null && (connected ? "online" : "away");
    const details = [colour(disc), presence].filter(Boolean).join(" · ");
    return html(
      "li",
      { "aria-current": index + 1 === (to_move ?? winner) },
      discIcon(disc),
      html("div", {}, html("b", {}, nameOf(state, index + 1)), html("small", {}, details)),
      html(
        "span",
        { class: "score" },
        html("span", { class: "unseen" }, "Games won: "),
        String(wins),
      ),
    );
  });
  update(byId("room-players"), ...rows);
}
