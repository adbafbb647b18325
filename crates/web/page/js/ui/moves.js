// Moves as a list to step through, and as a line to read.

import { seatAt } from "../positions.js";
import { colour } from "../words.js";
import { button, discIcon, expect, fill, html } from "./dom.js";

export const SYMBOLS = {
  best: "✓",
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
  unsolved: "…",
  pending: "",
  given: "",
};

/**
 * @param {HTMLElement} list
 * @param {Line} line
 * @param {(cursor: number) => void} onPick
 * @param {Reviewed} [review]
 */
export function drawMoves(list, { rules, moves, cursor }, onPick, review) {
  // The buttons are kept, so that a review which is still running does not take one from under a finger.
  while (list.children.length > moves.length) list.lastElementChild?.remove();
  for (let ply = list.children.length; ply < moves.length; ply++) {
    list.append(
      html(
        "li",
        {},
        button("", () => onPick(ply + 1), { "data-steps": "" }),
      ),
    );
  }
  fill(list, { "--per-row": rules.seats === 4 ? 4 : 6 });
  for (const [ply, entry] of list.querySelectorAll("button").entries()) {
    const [seat, judgement] = [seatAt(rules, ply), review?.judgements[ply]];
    const verdict = typeof judgement === "object" ? judgement.verdict : judgement;
    const oversight = review?.oversights[ply];
    const kind = oversight ? "blunder" : verdict;
    const word = kind && kind !== "pending" ? `, ${oversight ?? kind}` : "";
    const mark =
      typeof judgement === "object" && "percent" in judgement.played ? " (estimated)" : "";
    const spoken = `Move ${ply + 1}: ${colour(seat)} played ${moves[ply]}${word}${mark}`;
    if (entry.ariaLabel !== spoken || entry.dataset.kind !== (kind ?? "")) {
      const symbol = kind ? html("b", { "data-tone": kind }, SYMBOLS[kind]) : "";
      entry.replaceChildren(discIcon(seat), String(moves[ply]), symbol);
    }
    fill(entry, {
      "aria-label": spoken,
      title: spoken,
      "data-kind": kind ?? "",
      "aria-current": ply + 1 === cursor,
      class: ply < cursor ? "" : "ahead",
    });
  }
  if (cursor > 0) reveal(list, expect(list.children[cursor - 1], HTMLElement));
}

/**
 * Scrolls the list alone, where `scrollIntoView` would also move a phone's page.
 * @type {(list: HTMLElement, item: HTMLElement) => void}
 */
function reveal(list, { offsetTop, offsetHeight }) {
  list.scrollTop = Math.min(
    offsetTop,
    Math.max(list.scrollTop, offsetTop + offsetHeight - list.clientHeight),
  );
}

/** @type {(line: { seat: number, column: number }[], most: number) => HTMLElement} */
export function drawLine(line, most) {
  const chips = line
    .slice(0, most)
    .map(({ seat, column }) =>
      html(
        "span",
        { class: "chip", "data-seat": seat },
        html("span", { class: "unseen" }, ` ${colour(seat)} `),
        String(column),
      ),
    );
  return html(
    "span",
    { class: "line" },
    html("span", { class: "unseen" }, "The line:"),
    ...chips,
    line.length > most ? "…" : "",
  );
}
