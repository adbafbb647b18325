// Tells what has just happened in rooms, also to somebody who is looking elsewhere.

/** @import { App } from "../app.js" */
import { allows } from "../table.js";
import { messageOf, sentences } from "../words.js";
import { byId, html } from "./dom.js";
import { DISMISS, notify } from "./notice.js";
import { captionOf, REACTIONS, statusOf } from "./play-words.js";
import { bell } from "./sound.js";

const USUAL_TITLE = document.title;
const REACTION_TIME = 4000;
let reactionTimer = 0;

/** Whether the visitor has yet to answer an offer. @type {(room: Api.OwnState) => boolean} */
export const isAsked = ({ seat, players }) => seat !== null && players[seat - 1].asked;

/** What the visitor has to do in a room, as something that changes with each new duty. @param {Api.OwnState} state */
const dutyOf = (state) => (isAsked(state) ? state.offer?.kind : state.my_turn && "turn");

/** @type {(app: App, before: Api.OwnState) => void} */
export function announce(app, before) {
  const { state, table } = app.room ?? {};
  if (!state || !table) return;
  const [duty, isElsewhere] = [dutyOf(state), app.state.mode !== "play"];
  if (duty && duty !== dutyOf(before)) {
    bell();
    if (isElsewhere) app.callBack(duty === "turn" ? "It is your turn." : captionOf(table));
  } else if (isElsewhere && table.result && before.status !== "over")
    app.callBack(captionOf(table));

  const { reaction, offer_ended_by: ender } = state;
  if (reaction && reaction.version > before.version) {
    const [name, text] = [table.summary.names[reaction.seat - 1], `: ${REACTIONS[reaction.kind]}`];
    // The lane above the board is empty only in Play.
    if (isElsewhere) notify(name + text);
    else byId("reaction").replaceChildren(html("span", {}, html("bdi", {}, name), text));
    clearTimeout(reactionTimer);
    reactionTimer = setTimeout(() => byId("reaction").replaceChildren(), REACTION_TIME);
  }
  if (before.offer && ender !== null && ender !== state.seat) {
    const name = table.summary.names[ender - 1];
    if (ender === before.offer.seat) notify(`${name} has withdrawn the offer.`);
    else
      notify(
        before.offer.seat === state.seat ? "Your offer was declined." : `${name} has declined.`,
      );
  }
}

/** @type {(error: unknown, wasMove: boolean) => void} */
export const announceFailure = (error, wasMove) =>
  notify(sentences([...(wasMove ? ["your move was taken back"] : []), messageOf(error)]), DISMISS);

/** The tab's title and the buttons count the rooms in which it is the visitor's turn. @param {App} app */
export function drawTurns({ person, room }) {
  const turns = [...person.rooms.values()].filter(({ my_turn }) => my_turn).length;
  const table = room?.table;
  const offer = table && allows(table, "accept") && `● Answer the ${table.offer?.kind} offer`;
  const news = offer || (table ? statusOf(table).status : turns > 0 && "Your turn");
  const title = [news, USUAL_TITLE].filter(Boolean).join(" · ");
  document.title = turns > 0 ? `(${turns}) ${title}` : title;
  for (const badge of document.querySelectorAll(".turns"))
    badge.textContent = turns > 0 ? String(turns) : "";
}
