// What a review says about a move, and about the game.

import { seatAt } from "../positions.js";
import { anyOf, capitalised, colour, forecast } from "../words.js";
import { button, html } from "./dom.js";

/** @type {Record<Verdict, string>} */
const HEADINGS = {
  best: "Best move",
  inaccuracy: "Inaccuracy",
  mistake: "Mistake",
  blunder: "Blunder",
};

/**
 * What a move is called, and its tone. An oversight looks as grave as it is between people.
 * @type {(verdict: Verdict, oversight?: string | null) => { heading: string, tone: Verdict }}
 */
export const headingOf = (verdict, oversight) =>
  oversight
    ? { heading: capitalised(oversight), tone: "blunder" }
    : { heading: HEADINGS[verdict], tone: verdict };

/** @type {(lead: string, text: string | string[], tone?: string) => HTMLElement[]} */
const words = (lead, text, tone) => [
  html("p", { class: "lead", "data-tone": tone }, lead),
  ...[text].flat().map((paragraph) => html("p", {}, paragraph)),
];

/**
 * @param {Subject} subject
 * @param {View} view
 * @param {Judgement | undefined} judgement Of the move before the cursor.
 * @param {{ reason?: Reason | null, key?: KeyMove, oversight?: string | null, hidesBetter?: boolean, searchLonger?: () => void }} extras
 * @returns {HTMLElement[]}
 */
export function explain({ rules, moves, cursor }, view, judgement, extras = {}) {
  const { reason, key, oversight, hidesBetter, searchLonger = () => {} } = extras;
  if (rules.seats > 2)
    return words("No review for this game", `${capitalised(view.whyUnsolvable ?? "")}.`);
  if (moves.length === 0) return words("Nothing to review yet", "Play a game, or open one.");
  if (!judgement)
    return words("The start", "Step forward, or pick a move from the graph or the list.");
  const seat = seatAt(rules, cursor - 1);
  const move = `${colour(seat)} played column ${moves[cursor - 1]}`;
  if (judgement === "given")
    return words("Given", "This disc is part of the opening, and is not judged.");
  if (judgement === "pending") return words("Solving…", `${move}.`);
  const longer = view.whyUnsolvable
    ? []
    : [button("Search longer", searchLonger, { "data-ply": cursor })];
  /** The better move, or a button that shows it. @type {(text: string) => HTMLElement} */
  const advice = (text) =>
    hidesBetter && reason
      ? html(
          "button",
          { type: "button", class: "link", "data-action": "answer" },
          "Show the better move",
        )
      : html("p", { class: "quiet" }, text);
  const { heading, tone } = headingOf(
    judgement === "unsolved" ? "mistake" : judgement.verdict,
    oversight,
  );
  const tale = [key?.lead, reason?.text, key?.sequel].flatMap((part) => part || []);
  if (judgement === "unsolved") {
    if (reason) return [...words(heading, tale, tone), advice(reason.remedy), ...longer];
    if (view.whyUnsolvable)
      return words("No short reason against it", `${move}. This board is beyond the solver.`);
    return [...words("Too deep to finish", `${move}. The solver ran out of time.`), ...longer];
  }
  const { verdict, played, best, bestColumns } = judgement;
  const won = "result" in played && played.result === "win" && played.moves === 1;
  const outcome = won ? `${move} and won.` : `${move}: ${forecast(played, seat)}.`;
  const better = ` Better was ${anyOf(bestColumns)}: ${forecast(best, seat)}.`;
  const details = verdict === "best" ? outcome : outcome + better;
  const isProved = "result" in played;
  const title = isProved || oversight ? heading : `${heading} (estimated)`;
  const told = words(title, reason ? tale : hidesBetter ? outcome : details, tone);
  return [...told, ...(reason ? [advice(details)] : []), ...(isProved ? [] : longer)];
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
