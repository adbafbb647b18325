// How a table stands, in words. This is the page's one place for the turn and the ending.

import { Refused, refused } from "../refusals.js";
import { gameOutcome, isSeries, matchOutcome } from "../results.js";
import { allows, isMoverAway, nameOf } from "../table.js";
import { boardName, colour, counted, markedName, sentences, turnOrResult } from "../words.js";

/** @type {Record<Reaction, string>} */
export const REACTIONS = {
  hello: "Hello!",
  "good-move": "Good move!",
  oops: "Oops!",
  thanks: "Thanks!",
  "good-game": "Good game!",
};

/** @type {Record<OfferKind, (name: string) => string>} */
export const OFFERS = {
  draw: (name) => `${name} offers a draw.`,
  undo: (name) => `${name} asks to take back a move.`,
  rematch: (name) => `${name} offers a rematch.`,
};

/** @type {(table: Table) => { status: string, seat: number | null }} */
export function statusOf({ board, result, players, phase, thinking, inRoom, own, hasTurn }) {
  if (result) {
    if (result.end === "aborted") return { status: "Game aborted", seat: null };
    if (result.winner === null)
      return { status: result.quitter === null ? "It’s a draw" : "Nobody wins", seat: null };
    const { seat } = players[result.winner];
    return { status: result.winner === own ? "You win" : `${colour(seat)} wins`, seat };
  }
  if (phase === "waiting") return { status: "Waiting for players", seat: null };
  if (phase === "choosing-side") return { status: "Swap or stay?", seat: null };
  const seat = board.toMove;
  if (phase === "placing")
    return {
      status:
        inRoom && !hasTurn ? `${colour(seat)}’s disc is next` : `Place ${colour(seat)}’s disc`,
      seat,
    };
  if (thinking) return { status: `${colour(seat)} is thinking…`, seat };
  return { status: inRoom && hasTurn ? "Your turn" : turnOrResult(board), seat };
}

/** @param {Table} table */
export function captionOf(table) {
  const { phase, own, actor, offer, hasTurn, summary } = table;
  const isAsked = allows(table, "accept");
  if (phase === "waiting")
    return own === null ? "There is a seat for you." : "Send the link to a friend.";
  if (actor !== null && own !== null && !hasTurn && !isAsked && isMoverAway(table))
    return absence(table, actor);
  if (offer && own !== null && !isAsked && table.players.length > 2) {
    const names = new Intl.ListFormat("en-GB").format(
      offer.awaited.map((player) => summary.names[player]),
    );
    return `${offer.player === own ? "Your" : "The"} offer is waiting for ${names}.`;
  }
  if (offer?.player === own) return "Your offer is waiting for its answer.";
  if (offer) {
    const question = table.inRoom ? "" : ` Does ${summary.names[offer.awaited[0]]} accept?`;
    return OFFERS[offer.kind](summary.names[offer.player]) + question;
  }
  if (actor === null) return ending(table);
  if (!table.players[actor].person) return table.thinking ? summary.names[actor] : "Paused";
  if (phase !== "playing") return swapping(table, actor);
  return table.inRoom ? turnInRoom(table, actor) : turnAtScreen(table, actor);
}

/** @param {Table} table */
function ending({ result, summary, board, atEnd, inRoom }) {
  const outcome = `${gameOutcome(result, summary, board.discs.length)}.`;
  if (!atEnd) return `${outcome} This is a variation.`;
  if (inRoom || !isSeries(summary)) return outcome;
  return `${result?.end === "connect" ? "" : `${outcome} `}${matchOutcome(summary)}.`;
}

/** @type {(table: Table, actor: number) => string} */
function absence(table, actor) {
  const away = `${nameOf(table, actor)} is away.`;
  if (allows(table, "claim")) return `${away} You can wait, or claim the win.`;
  return allows(table, "abort") ? `${away} You can wait, or abort the game.` : away;
}

/** @type {(table: Table, actor: number) => string} */
function swapping({ phase, placing, board, summary, own }, actor) {
  const [name, isYou] = [summary.names[actor], actor === (own ?? summary.you)];
  if (phase === "placing") {
    const discs = counted(placing, "more disc");
    return isYou
      ? `You place ${discs}. The other player then chooses a colour.`
      : `${name} places ${discs}. The other player then chooses a colour.`;
  }
  const choice = `to take over ${colour(1)}’s discs, or stay with ${colour(2)}. ${colour(board.toMove)} moves next.`;
  return isYou ? `Swap ${choice}` : `${name} may swap ${choice}`;
}

/** @type {(table: Table, actor: number) => string} */
function turnInRoom({ summary, players, own, setup, runningClock }, actor) {
  const name = summary.names[actor];
  if (own === null) return `You are watching. The move is with ${name}.`;
  if (own !== actor)
    return players[actor].presence === "online"
      ? `Waiting for ${name}.`
      : `Waiting for ${name}, who is offline.`;
  if (setup.clock && runningClock === null) return "The clocks start with the first move.";
  return `You play ${colour(players[own].seat)}.`;
}

/** @type {(table: Table, actor: number) => string} */
function turnAtScreen({ summary, players, board, setup, atEnd, live, swapped, begun }, actor) {
  const turn = actor === summary.you ? "Your turn" : `${summary.names[actor]}’s turn`;
  if (atEnd && !live) return `${turn}. Paused.`;
  if (setup.swap === board.discs.length) {
    const seat = swapped ? 1 : 2;
    const chooser = players.findIndex((player) => player.seat === seat);
    return `${summary.names[chooser]} chose ${colour(seat)}. ${turn}.`;
  }
  if (setup.clock && !begun) return `${turn}. The clocks start with the first move.`;
  return board.discs.length < board.rules.seats
    ? `${turn}. Line up ${board.rules.connect} across, down or diagonally.`
    : turn;
}

/**
 * What stands above the board of a challenge that has not been taken up.
 * @type {(room: Api.OwnState, person: string | undefined) => { status: string, caption: string } | undefined}
 */
export function challengeWords({ challenge, status, seat, players }, person) {
  if (!challenge) return undefined;
  const [name, isYou] = [markedName(challenge), challenge.person === person];
  if (challenge.declined)
    return {
      status: "Challenge declined",
      caption: `${isYou ? "You have" : `${name} has`} declined.`,
    };
  if (status !== "waiting") return undefined;
  if (seat !== null) return { status: "Challenge sent", caption: `Waiting for ${name} to accept.` };
  return isYou
    ? { status: "A challenge", caption: `${challengerOf(players)} challenges you.` }
    : { status: "Waiting for players", caption: `The seat is kept for ${name}. You are watching.` };
}

/** @type {(players: Api.Player[]) => string} */
export const challengerOf = (players) =>
  markedName(players.find(({ name }) => name !== null) ?? { name: null });

/** What somebody agrees to who takes a seat. @type {(table: Table, isRated: boolean) => string} */
export function termsOf(table, isRated) {
  const { rules, clock, swap } = table.setup;
  const placer = table.players[0].presence === "free" ? "the player who joins" : nameOf(table, 0);
  const discs = swap === 1 ? "the first disc" : `the first ${swap} discs, of both colours,`;
  return sentences([
    `the board is ${boardName(rules)}`,
    clock ? `each player has ${clock} on the clock` : "there is no clock",
    ...(swap
      ? [`there is a swap: ${placer} places ${discs} and the other player then chooses a colour`]
      : []),
    ...(isRated ? ["the game counts for the ladder"] : []),
  ]);
}

/** @type {(trouble: unknown) => string} */
export const troubleOf = (trouble) =>
  trouble instanceof Refused
    ? sentences([trouble.message])
    : "The connection is lost. Trying again…";

/** Why nobody at this screen can drop a disc now. @param {Table} table */
export function obstacleIn(table) {
  const { phase, inRoom, own, actor, players, hasTurn, thinking } = table;
  if (phase === "over") return refused({ code: "game-over" }).message;
  if (inRoom && own === null) return refused({ code: "watching" }).message;
  if (actor === null) return refused({ code: "waiting" }).message;
  if (hasTurn) return phase === "choosing-side" ? refused({ code: "side-to-choose" }).message : "";
  if (inRoom) return `It is ${nameOf(table, actor)}’s turn.`;
  return `It is ${colour(players[actor].seat)}’s turn${thinking ? "" : ": press Continue"}.`;
}
