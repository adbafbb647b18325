// How a room stands, in words. `own` is the visitor's seat, if they have one.

import { gameOutcome } from "../results.js";
import { colour, counted } from "../words.js";

/** @type {Record<Api.Reaction, string>} */
export const REACTIONS = {
  hello: "Hello!",
  "good-move": "Good move!",
  oops: "Oops!",
  thanks: "Thanks!",
  "good-game": "Good game!",
};

/** @type {Record<Api.OfferKind, string>} */
const WISHES = {
  draw: "offers a draw",
  undo: "asks to take back a move",
  rematch: "offers a rematch",
};

/** @type {(state: Api.State, seat: number) => string} */
export const nameOf = ({ players }, seat) => players[seat - 1].name ?? "Free seat";

/** @type {(state: Api.State, own: number | undefined) => { status: string, seat: number | null }} */
export function statusOf(
  { status, players, to_move, winner, end, choosing_side, swap, moves },
  own,
) {
  if (status === "waiting") return { status: "Waiting for players", seat: null };
  const seat = (to_move ?? winner) && players[(to_move ?? winner ?? 1) - 1].disc;
  if (!seat)
    return {
      status: end === "draw" || end === "agreed" ? "It’s a draw" : "Nobody wins",
      seat: null,
    };
  if (winner) return { status: winner === own ? "You win" : `${colour(seat)} wins`, seat };
  if (choosing_side) return { status: "Swap or stay?", seat: null };
  const placed = (moves.length % 2) + 1;
  if (swap && moves.length < swap && to_move === own)
    return { status: `Place ${colour(placed)}’s disc`, seat: placed };
  return { status: to_move === own ? "Your turn" : `${colour(seat)} to move`, seat };
}

/** @type {(state: Api.State, own: number | undefined) => string} */
export function captionOf(state, own) {
  const { status, players, offer, to_move, swap, moves } = state;
  if (offer && offer.seat !== own) return `${nameOf(state, offer.seat)} ${WISHES[offer.kind]}.`;
  if (offer) return "Your offer is waiting for its answer.";
  if (status === "waiting") return own ? "Send the link to a friend." : "There is a seat for you.";
  if (to_move === null) return `${outcomeOf(state)}.`;
  const [name, isAway] = [nameOf(state, to_move), !players[to_move - 1].connected];
  if (state.choosing_side)
    return `${to_move === own ? "You choose" : `${name} chooses`} which colour to play.`;
  if (swap && moves.length < swap)
    return `${to_move === own ? "You place" : `${name} places`} ${counted(swap - moves.length, "more disc")} before the swap.`;
  if (to_move !== own)
    return `${own ? "Waiting for" : "You are watching. The move is with"} ${name}${isAway ? ", who is away" : ""}.`;
  return state.clock && !state.clock_running
    ? "The clocks start with the first move."
    : `You play ${colour(players[own - 1].disc)}.`;
}

/** @param {Api.State} state */
function outcomeOf({ end, winner, players, moves }) {
  if (!winner && (end === "resign" || end === "timeout"))
    return end === "resign" ? "A player has resigned" : "A player ran out of time";
  const quitter = winner && end !== "connect" ? 2 - winner : null;
  const result = /** @type {GameResult} */ ({ end, winner: winner && winner - 1, quitter });
  return gameOutcome(
    result,
    players.map(({ name }) => name ?? ""),
    moves.length,
  );
}

/** What the visitor is asked to do now, for the tab's title. @type {(state: Api.State, own: number | undefined) => string} */
export function dutyOf({ players, offer, to_move }, own) {
  if (own && offer && players[own - 1].asked) return `Answer the ${offer.kind} offer`;
  return to_move === own ? "Your turn" : "";
}

/** @type {(state: Api.State) => string} */
export const titleOf = ({ players }) =>
  players.map(({ name }) => name ?? "a free seat").join(" against ");
