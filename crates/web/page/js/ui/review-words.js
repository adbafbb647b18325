// What a review says about a move, and about the game.

import { seatAt } from "../positions.js";
import { anyOf, capitalised, colour, forecast } from "../words.js";
import { button, html } from "./dom.js";

/** @type {Record<Verdict, string>} */
export const HEADINGS = {
  best: "Best move",
  inaccuracy: "Inaccuracy",
  mistake: "Mistake",
  blunder: "Blunder",
};

/** @type {(lead: string, text: string, tone?: string) => HTMLElement[]} */
const words = (lead, text, tone) => [
  html("p", { class: "lead", "data-tone": tone }, lead),
  html("p", {}, text),
];

/**
 * @param {Subject} subject
 * @param {View} view
 * @param {Judgement | undefined} judgement Of the move before the cursor.
 * @param {() => void} [searchLonger]
 * @returns {HTMLElement[]}
 */
export function explain({ rules, moves, cursor }, view, judgement, searchLonger = () => {}) {
  if (view.whyUnsolvable)
    return words("No review for this game", `${capitalised(view.whyUnsolvable)}.`);
  if (moves.length === 0) return words("Nothing to review yet", "Play a game, or open one.");
  if (!judgement)
    return words("The start", "Step forward, or pick a move from the graph or the list.");
  const seat = seatAt(rules, cursor - 1);
  const move = `${colour(seat)} played column ${moves[cursor - 1]}`;
  if (judgement === "given")
    return words("Given", "This disc is part of the opening, and is not judged.");
  if (judgement === "pending") return words("Solving…", `${move}.`);
  if (judgement === "unsolved")
    return [
      ...words("Too deep to finish", `${move}. The solver ran out of time.`),
      button("Search longer", searchLonger, { "data-ply": cursor }),
    ];
  const { verdict, played, best, bestColumns } = judgement;
  const won = "result" in played && played.result === "win" && played.moves === 1;
  const outcome = won ? `${move} and won.` : `${move}: ${forecast(played, seat)}.`;
  const advice =
    verdict === "best" ? "" : ` Better was ${anyOf(bestColumns)}: ${forecast(best, seat)}.`;
  if ("result" in played) return words(HEADINGS[verdict], outcome + advice, verdict);
  return [
    ...words(`${HEADINGS[verdict]} (estimated)`, outcome + advice, verdict),
    button("Search longer", searchLonger, { "data-ply": cursor }),
  ];
}

/** @type {(subject: Subject, review: Reviewed) => (HTMLElement | string)[]} */
export function turningPoint({ moves, given }, { turningPoint, pending, unsolved, estimated }) {
  if (turningPoint !== null) {
    const attributes = { type: "button", class: "link", "data-action": "turn" };
    return [html("button", attributes, `The game turned at move ${turningPoint + 1}.`)];
  }
  if (pending + unsolved > 0 || moves.length <= given) return [];
  return [estimated > 0 ? "No single move decided the game." : "No move changed the outcome."];
}
