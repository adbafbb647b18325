// What is asked before a tournament is changed for good.

/** @import { Question } from "../ui/question-dialog.js" */
import { markedName } from "../words.js";
import { roomToPlayIn } from "./own-words.js";
import { scoreText } from "./words.js";

/** @typedef {(act: Api.TournamentAct) => Promise<unknown>} Send */

/** @type {(attended: Attended, send: Send) => Question} */
export function aboutLeaving(attended, send) {
  const game = roomToPlayIn(attended) ? "You lose the pairing that is under way. " : "";
  return {
    title: "Leave the tournament?",
    text: `${game}You are not paired again unless you come back.`,
    yes: "Yes, leave",
    act: () => send({ action: "withdraw" }),
  };
}

/** @type {(attended: Attended, send: Send) => Question} */
export function aboutFinishing({ tournament }, send) {
  const act = () => send({ action: "finish" });
  return tournament.status === "waiting"
    ? {
        title: "Call the tournament off?",
        text: "It cannot be started afterwards.",
        yes: "Yes, call it off",
        act,
      }
    : {
        title: "Finish the tournament now?",
        text: "The games under way are aborted, and those that have ended count. That cannot be undone.",
        yes: "Yes, finish",
        act,
      };
}

/** @type {(player: Api.Standing, send: Send) => Question} */
export const aboutRemoving = (player, send) => ({
  title: `Remove ${markedName(player)}?`,
  text: "They lose any pairing that is under way, and cannot come back.",
  yes: "Yes, remove",
  act: () => send({ action: "remove", person: player.person }),
});

/** Every way to share a pairing's points. A knockout needs a winner. @param {Api.Heading} heading */
function resultsOf({ games, format }) {
  /** @type {[number, number][]} */
  const shared = Array.from({ length: 2 * games + 1 }, (_, halves) => [
    games - halves / 2,
    halves / 2,
  ]);
  return format === "knockout"
    ? shared.filter(([a, b]) => a !== b)
    : [...shared, /** @type {[number, number]} */ ([0, 0])];
}

/** @type {(attended: Attended, pairing: Api.Pairing, send: Send) => Question} */
export function aboutResult({ tournament, players }, { people, room, points }, send) {
  const names = people.map((person) => markedName(players.get(person) ?? { name: null }));
  const results = resultsOf(tournament);
  const choices = results.map((result) => {
    const [a, b] = result;
    const score = scoreText([Math.max(a, b), Math.min(a, b)]);
    const text =
      a === b
        ? a > 0
          ? `A draw, ${score}`
          : "No points for either"
        : `${score} for ${names[a > b ? 0 : 1]}`;
    return new Option(text, text, false, result.join() === points?.join());
  });
  const effects = [
    points ? `It stands at ${scoreText(points)}.` : "This ends the pairing, which is under way.",
    tournament.format === "knockout" &&
      points &&
      "If the winner changes, their later pairings are played again.",
  ];
  return {
    title: names.join(" against "),
    text: effects.filter(Boolean).join(" "),
    yes: "Set the result",
    choices,
    act: (choice) => send({ action: "set-result", room: room ?? "", points: results[choice] }),
  };
}
