// Tournaments and the terms of games, in words that the page and the projector's view share.

import { STANDARD } from "../address.js";
import { boardName, counted, markedName, sentences } from "../words.js";

/** @type {Record<Api.Format, { name: string, idea: string }>} */
export const FORMATS = {
  swiss: {
    name: "Swiss",
    idea: "Everybody plays in every round, against somebody with about as many points. Latecomers can join.",
  },
  "round-robin": {
    name: "Round robin",
    idea: "Everybody meets everybody once, which suits a small group.",
  },
  knockout: {
    name: "Knockout",
    idea: "The winner of each pairing goes on, until one player is left.",
  },
  arena: {
    name: "Arena",
    idea: "Whoever is free is paired at once, until the time is up. Latecomers can join.",
  },
};

/** @type {Record<Api.Decider, string>} */
export const DECIDERS = {
  "play-off": "after a play-off",
  discs: "by the fewest discs",
  lot: "by lot",
  forfeit: "by forfeit",
  organiser: "as set by the organiser",
  "cut-short": "when play was stopped",
};

/** @type {Record<Api.Attendance, string>} */
export const ATTENDANCE = { active: "", absent: "away", withdrawn: "left", removed: "removed" };

/** @type {(points: number) => string} */
export const pointsText = (points) =>
  points % 1 === 0 ? String(points) : `${Math.floor(points) || ""}½`;

/** @type {(points: number) => string} */
export const countedPoints = (points) =>
  `${pointsText(points)} point${points > 0 && points <= 1 ? "" : "s"}`;

/** @type {(points: number[]) => string} */
export const scoreText = (points) => points.map(pointsText).join("–");

/** @type {Partial<Record<Intl.LDMLPluralRule, string>>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd" };
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });

/** @type {(rank: number) => string} */
export const ordinal = (rank) => `${rank}${SUFFIXES[ORDINALS.select(rank)] ?? "th"}`;

/** @type {(parts: (string | false | null | undefined)[]) => string} */
export const dotted = (parts) => parts.filter(Boolean).join(" · ");

/** @type {(heading: Api.Heading, round: number) => string} */
export function roundName({ format, rounds }, round) {
  const last =
    format === "knockout" && ["Final", "Semi-finals", "Quarter-finals"][(rounds ?? 0) - round];
  return last || `Round ${round}${rounds ? ` of ${rounds}` : ""}`;
}

/** @param {Api.Heading} heading */
export function progressOf(heading) {
  const { status, format, round } = heading;
  if (status === "playing") return format === "arena" ? "Under way" : roundName(heading, round);
  return status === "over" ? "Finished" : "Not begun";
}

/** @type {(heading: Api.Heading) => string} */
export const summaryOf = (heading) =>
  dotted([FORMATS[heading.format].name, progressOf(heading), counted(heading.players, "player")]);

/** @param {Api.OwnTournament} own */
export function ownProgressOf(own) {
  const { standing, organises, round } = own;
  const parts = standing && {
    active: round > 0 ? `You are ${ordinal(standing.rank)}` : "You are in",
    absent: "You are away",
    withdrawn: "You have left",
    removed: "You were removed",
  };
  return dotted([
    summaryOf(own),
    parts?.[standing?.status ?? "active"],
    organises && "You organise it",
  ]);
}

/** What sets a game apart from the plainest one. @type {(terms: Omit<Api.Settings, "seats"> & { rated: boolean }) => string} */
export function shortTerms({ clock, swap, rated, ...size }) {
  const board = boardName({ ...size, seats: 2 });
  return dotted([
    clock ?? "No clock",
    board !== boardName(STANDARD) && board,
    swap !== null && `swap after ${swap}`,
    rated && "rated",
  ]);
}

/** @param {Api.Heading} heading */
export function termsOf(heading) {
  const { format, games, clock, swap, rated, duration_ms } = heading;
  return sentences([
    FORMATS[format].idea,
    ...(duration_ms ? [`it lasts ${counted(Math.ceil(duration_ms / 60_000), "minute")}`] : []),
    `a pairing is ${counted(games, "game")} on ${boardName(heading)}, with ${clock ? `${clock} on each clock` : "no clock"}`,
    ...(swap ? [`there is a swap after ${counted(swap, "disc")}`] : []),
    ...(rated ? ["the games count for the ladder"] : []),
  ]);
}

/** Who plays in a room. @type {(room: Api.State) => string} */
export const titleOf = ({ players, challenge }) =>
  players
    .map((player) =>
      player.name !== null ? markedName(player) : challenge ? markedName(challenge) : "a free seat",
    )
    .join(" against ");
