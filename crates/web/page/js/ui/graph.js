// A review at a glance: who was winning after each move, and each side's count of verdicts.

import { capitalised, colour } from "../words.js";
import { byId, discIcon, html, svg, update } from "./dom.js";

/** @type {Verdict[]} */
const VERDICTS = ["best", "inaccuracy", "mistake", "blunder"];
const [WIDTH, HEIGHT] = [340, 96];
const DRAG_DISTANCE = 10;

/**
 * From -1 to 1, up for the first seat. Any win stands well clear of a draw, and a near one higher.
 * @type {(outlook: Outlook, ply: number) => number}
 */
function advantage({ result, moves }, ply) {
  const sign = { win: 1, draw: 0, loss: -1 }[result] * (ply % 2 === 0 ? 1 : -1);
  return sign * (0.3 + 0.62 * 0.88 ** (moves - 1));
}

/** @type {(values: (number | null)[]) => string} */
function describe(values) {
  const words = values.map((value) => {
    if (value === null) return "unknown";
    return value === 0 ? "level" : `${colour(value > 0 ? 1 : 2)} winning`;
  });
  return words
    .flatMap((word, ply) => (word === words[ply - 1] ? [] : `From move ${ply + 1}, ${word}.`))
    .join(" ");
}

/** @type {(judgements: Judgement[], cursor: number) => void} */
export function drawGraph(judgements, cursor) {
  const values = judgements.map((judgement, ply) =>
    typeof judgement === "object" ? advantage(judgement.played, ply) : null,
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
    return svg("rect", { ...slot, y, height, "data-seat": seat });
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
  byId("graph").ariaLabel = `Who was winning. ${describe(values)}`;
}

/** @type {(review: Reviewed, names: string[]) => void} */
export function drawTally({ tallies }, names) {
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
