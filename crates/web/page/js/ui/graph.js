// A review at a glance: who was winning after each move, and each side's count of verdicts.

import { capitalised, colour, isSure } from "../words.js";
import { byId, discIcon, html, svg, update } from "./dom.js";

/** @type {Verdict[]} */
const VERDICTS = ["best", "inaccuracy", "mistake", "blunder"];
const [WIDTH, HEIGHT] = [340, 96];
const DRAG_DISTANCE = 10;
const CLEAR_LEAD = 0.22;

/**
 * From -1 to 1, up for the first seat. Any win stands well clear of a draw, and a near one higher.
 * Among estimates, no win stands lower than the best chance.
 * @type {(worth: Worth, ply: number, hasEstimates: boolean) => number}
 */
function advantage(worth, ply, hasEstimates) {
  const [side, farWin] = [ply % 2 === 0 ? 1 : -1, hasEstimates ? 0.75 : 0.3];
  if ("expected" in worth) return side * farWin * worth.expected;
  const sign = { win: 1, draw: 0, loss: -1 }[worth.result] * side;
  return sign * (farWin + (0.92 - farWin) * 0.88 ** (worth.moves - 1));
}

/** @type {(judgements: Judgement[]) => string} */
function describe(judgements) {
  const words = judgements.map((judgement, ply) => {
    if (typeof judgement !== "object") return "unknown";
    const value = advantage(judgement.played, ply, true);
    const leader = colour(value > 0 ? 1 : 2);
    if (isSure(judgement.played)) return value === 0 ? "level" : `${leader} winning`;
    return Math.abs(value) < CLEAR_LEAD ? "about level" : `${leader} likely to win`;
  });
  return words
    .flatMap((word, ply) => (word === words[ply - 1] ? [] : `From move ${ply + 1}, ${word}.`))
    .join(" ");
}

/** @type {(judgements: Judgement[], cursor: number) => void} */
export function drawGraph(judgements, cursor) {
  const estimated = judgements.map((each) => typeof each === "object" && !isSure(each.played));
  const hasEstimates = judgements.some(
    (each) => typeof each === "object" && "percent" in each.played,
  );
  const values = judgements.map((judgement, ply) =>
    typeof judgement === "object" ? advantage(judgement.played, ply, hasEstimates) : null,
  );
  const step = WIDTH / values.length;
  const middle = HEIGHT / 2;
  const bars = values.flatMap((value, ply) => {
    const slot = { x: (ply + 0.1) * step, width: step * 0.8, rx: 2 };
    if (judgements[ply] === "unsolved")
      return svg("rect", { ...slot, class: "unsolved", y: 2, height: HEIGHT - 4 });
    if (value === null) return [];
    const height = value === 0 ? 4 : Math.abs(value) * middle;
    const y = value === 0 ? middle - 2 : Math.min(middle, middle - value * middle);
    const seat = value === 0 ? undefined : 1.5 - Math.sign(value) / 2;
    const kind = estimated[ply] ? "estimated" : undefined;
    return svg("rect", { ...slot, y, height, "data-seat": seat, class: kind });
  });
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" },
    cursor > 0
      ? svg("rect", { class: "cursor", x: (cursor - 1) * step, width: step, height: HEIGHT, rx: 3 })
      : "",
    svg("line", { x2: WIDTH, y1: middle, y2: middle }),
    ...bars,
  );
  update(byId("graph"), picture, html("span", {}, colour(1)), html("span", {}, colour(2)));
  byId("graph").ariaLabel = `Who was winning. ${describe(judgements)}`;
}

/** @type {(review: Reviewed, names: string[]) => void} */
export function drawTally({ tallies, oversightCounts }, names) {
  const rows = tallies.map((tally, index) => {
    const seat = index + 1;
    const counts = tally.map((count, rank) =>
      html("td", { "data-tone": count > 0 ? VERDICTS[rank] : "plain" }, String(count)),
    );
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, discIcon(seat), ` ${names[index] ?? colour(seat)}`),
      ...counts,
    );
  });
  const oversights = oversightCounts.flatMap((counts, index) =>
    counts.length > 0 ? `${names[index] ?? colour(index + 1)} has ${counts.join(", ")}.` : [],
  );
  byId("oversights").textContent = oversights.join(" ");
  const headings = VERDICTS.map((verdict) => html("th", { scope: "col" }, capitalised(verdict)));
  update(
    byId("tally"),
    html("thead", {}, html("tr", {}, html("td"), ...headings)),
    html("tbody", {}, ...rows),
  );
}

/** @param {(fraction: number) => void} onPick Told how far along the graph a pointer is held. */
export function listenToGraph(onPick) {
  const graph = byId("graph");
  /** @param {MouseEvent} event */
  const pick = ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    onPick((clientX - left) / width);
  };
  let start = { clientX: 0, clientY: 0 };
  graph.addEventListener("pointerdown", (event) => {
    start = event;
  });
  graph.addEventListener("click", pick);
  // A finger that moves up or down is scrolling the page.
  graph.addEventListener("pointermove", (event) => {
    const across = Math.abs(event.clientX - start.clientX);
    const isDrag = across > Math.max(DRAG_DISTANCE, Math.abs(event.clientY - start.clientY));
    if (event.buttons === 1 && (event.pointerType === "mouse" || isDrag)) pick(event);
  });
}
