// The plastic of the board: a plate with holes, on a base.

import { svg } from "./dom.js";

/** The side of a cell in the board's drawings. */
export const UNIT = 100;
const RIM = 20;
const HOLE = 40;

/** @type {(x: number, y: number, radius: number) => string} */
const circle = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

/** @type {(id: string, attributes: Record<string, string | number>, ...stops: Record<string, string | number>[]) => SVGElement} */
const gradient = (id, attributes, ...stops) =>
  svg(
    "linearGradient",
    { id, x2: 0, y2: 1, ...attributes },
    ...stops.map((stop) => svg("stop", stop)),
  );

/** One cell's light and shade: the hole's bevel, and the shadow that it casts inwards. */
function holePattern() {
  const centre = UNIT / 2;
  const hole = circle(centre, centre, HOLE);
  return svg(
    "pattern",
    { id: "holes", width: UNIT, height: UNIT, patternUnits: "userSpaceOnUse" },
    svg("path", { d: hole, fill: "url(#recess)" }),
    svg("path", {
      d: circle(centre, centre, HOLE + 1.5),
      fill: "none",
      stroke: "url(#bevel)",
      "stroke-width": 3.5,
    }),
  );
}

/** @param {Rules} rules */
function definitions({ rows }) {
  const black = { "stop-color": "#000a30" };
  const white = { "stop-color": "#fff" };
  return svg(
    "defs",
    {},
    gradient(
      "plastic",
      { gradientUnits: "userSpaceOnUse", y2: rows * UNIT },
      { class: "top" },
      { class: "bottom", offset: 1 },
    ),
    gradient(
      "bevel",
      {},
      { ...black, "stop-opacity": 0.45 },
      { ...black, "stop-opacity": 0.1, offset: 0.55 },
      { ...white, "stop-opacity": 0.4, offset: 1 },
    ),
    gradient(
      "sheen",
      {},
      { ...white, "stop-opacity": 0.4 },
      { ...white, "stop-opacity": 0, offset: 0.15 },
    ),
    svg(
      "radialGradient",
      { id: "recess", cy: 0.57, r: 0.57 },
      svg("stop", { ...black, "stop-opacity": 0, offset: 0.78 }),
      svg("stop", { ...black, "stop-opacity": 0.42, offset: 1 }),
    ),
    svg(
      "radialGradient",
      { id: "floor" },
      svg("stop", { ...black, "stop-opacity": 0.4, offset: 0.4 }),
      svg("stop", { ...black, "stop-opacity": 0, offset: 1 }),
    ),
    holePattern(),
  );
}

/** @type {(rules: Rules, className: string) => SVGElement} */
export const drawing = ({ columns, rows }, className) =>
  svg("svg", {
    class: className,
    viewBox: `0 0 ${columns * UNIT} ${rows * UNIT}`,
    "aria-hidden": true,
  });

/** @param {Rules} rules */
export function drawFace(rules) {
  const [width, height] = [rules.columns * UNIT, rules.rows * UNIT];
  const centres = (/** @type {number} */ count) =>
    Array.from({ length: count }, (_, index) => (index + 0.5) * UNIT);
  const plate = `M${-RIM} ${height + RIM}V12q0 -32 32 -32H${width - 12}q32 0 32 32V${height + RIM}z`;
  const holes = centres(rules.columns).flatMap((x) =>
    centres(rules.rows).map((y) => circle(x, y, HOLE)),
  );
  const base = { x: -RIM - 15, y: height + 14, width: width + 2 * RIM + 30, height: 46, rx: 15 };
  const face = drawing(rules, "face");
  face.append(
    definitions(rules),
    svg("ellipse", {
      cx: width / 2,
      cy: height + 62,
      rx: width / 2 + RIM + 18,
      ry: 17,
      fill: "url(#floor)",
    }),
    svg("path", { d: plate + holes.join(""), "fill-rule": "evenodd", fill: "url(#plastic)" }),
    svg("path", { d: plate, fill: "none", stroke: "url(#sheen)", "stroke-width": 2.5 }),
    svg("rect", { width, height, fill: "url(#holes)" }),
    svg("rect", { ...base, class: "edge" }),
    svg("rect", { ...base, fill: "url(#sheen)", opacity: 0.5 }),
  );
  return face;
}
