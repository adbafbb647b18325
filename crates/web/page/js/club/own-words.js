// What a tournament says to a visitor between games: their place, their result, and what comes next.

import { refused } from "../refusals.js";
import { counted, markedName } from "../words.js";
import { countedPoints, DECIDERS, FORMATS, ordinal, scoreText } from "./words.js";

const BY_ITSELF = "Keep this page open, and your game opens by itself.";

/** @type {(attended: Attended) => boolean} */
export function isKnockedOut({ tournament, own, standing }) {
  const pairing = own?.pairing;
  return (
    tournament.format === "knockout" &&
    Boolean(pairing?.points) &&
    pairing?.winner !== standing?.person
  );
}

/** The room of the visitor's pairing, while that is under way. @type {(attended: Attended) => string | undefined} */
export const roomToPlayIn = ({ own }) =>
  (own?.pairing?.points === null && own.pairing.room) || undefined;

/** @type {(attended: Attended, name: string) => string} */
const marked = ({ tournament }, name) =>
  markedName(tournament.standings.find((player) => player.name === name) ?? { name });

/** @param {Attended} attended */
function resultOf(attended) {
  const { own, standing } = attended;
  if (!own?.pairing?.points || !standing) return "";
  const { people, points, winner, decided_by, round } = own.pairing;
  if (people.length === 1)
    return own.format === "knockout"
      ? `You have a bye in round ${round}, so you go on.`
      : `You have a bye in round ${round}, which is worth ${countedPoints(points[0])}.`;
  const score = scoreText(people[0] === standing.person ? points : points.toReversed());
  const opponent = marked(attended, own.opponent ?? "");
  const how = decided_by ? `, ${DECIDERS[decided_by]}` : "";
  if (winner === null && (decided_by === "cut-short" || !points.some(Boolean)))
    return `Your pairing against ${opponent} ended ${score}${how}.`;
  const verb = winner === null ? "drew" : winner === standing.person ? "won" : "lost";
  return `You ${verb} ${score} against ${opponent}${how}.`;
}

/** @param {Attended} attended */
function outlookOf(attended) {
  const { tournament, own } = attended;
  const { format, round, rounds, remaining_ms, pairings } = tournament;
  const tables = pairings.filter(({ points }) => points === null).length;
  const others = tables > 0 ? `Play goes on at ${counted(tables, "table")}.` : "";
  if (isKnockedOut(attended)) return ["You are knocked out, and can watch the others.", others];
  if (format === "arena")
    return remaining_ms
      ? ["You meet the next player who is free.", BY_ITSELF]
      : ["The time is up.", others];
  if (round === rounds) return ["This is the last round.", others];
  const names = (own?.next ?? []).map((name) => marked(attended, name));
  const next =
    names.length > 0
      ? `Next you meet ${names.join(" or ")}.`
      : others && "Your next opponent is known once this round has ended.";
  return [next, others || "The next round begins in a moment.", BY_ITSELF];
}

/** @param {Api.Tournament} tournament */
function whyClosed({ status, format }) {
  if (status === "waiting") return "This tournament is full.";
  if (format === "round-robin" || format === "knockout")
    return `A ${FORMATS[format].name.toLowerCase()} takes nobody new once it has begun.`;
  return "This tournament takes no more players.";
}

/** @param {Api.Tournament} tournament */
function winnerOf({ round, standings: [first] }) {
  const hasWinner = round > 0 && first && first.status !== "removed";
  return hasWinner ? `${markedName(first)} wins` : "The tournament was called off";
}

/** A heading and its sentences, or nothing for somebody who may still join. @type {(attended: Attended) => string[]} */
export function newsOf(attended) {
  const { tournament, standing, own, organises } = attended;
  const { status, players, round, joinable } = tournament;
  if (standing?.status === "removed")
    return ["You are watching", refused({ code: "removed" }).message];
  if (status === "over" && (!standing || round === 0)) return [winnerOf(tournament)];
  if (!standing) return joinable || organises ? [] : ["You are watching", whyClosed(tournament)];
  const place = `${ordinal(standing.rank)} of ${players}, with ${countedPoints(standing.points)}`;
  if (status === "over")
    return standing.rank === 1
      ? ["You win the tournament!", `You finished ${place}.`, resultOf(attended)]
      : [`You finished ${place}`, `${winnerOf(tournament)} the tournament.`, resultOf(attended)];
  if (standing.status === "withdrawn")
    return ["You have left", "You are not paired unless you join again."];
  if (standing.status === "absent" && !isKnockedOut(attended))
    return [
      "Are you still there?",
      "You did not move in time, so you are not paired until you are back.",
    ];
  if (status === "waiting")
    return [`You are in, ${standing.name}`, "The tournament has not begun.", BY_ITSELF];
  if (roomToPlayIn(attended))
    return [`You are ${place}`, `You are playing ${marked(attended, own?.opponent ?? "")} now.`];
  return [`You are ${place}`, resultOf(attended), ...outlookOf(attended)];
}
