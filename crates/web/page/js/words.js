// Names and phrases that several parts of the page share.

import { preferences } from "./preferences.js";

export const LEVEL_NAMES = [
  "Beginner",
  "Casual",
  "Keen",
  "Steady",
  "Sharp",
  "Expert",
  "Master",
  "Perfect",
];

/**
 * The top level is perfect only on boards that are no larger than the standard one.
 * @type {(level: number, rules: Rules) => string}
 */
export function levelName(level, { columns, rows, seats }) {
  const isSolved = columns * rows <= 42 && seats === 2;
  return level < LEVEL_NAMES.length || isSolved ? LEVEL_NAMES[level - 1] : "Strongest";
}

/** @type {(seat: number) => string} */
export const colour = (seat) =>
  ["Red", preferences.theme === "classic" ? "Black" : "Yellow", "Green", "Purple"][seat - 1];

/** What the coach is to call the two players. @type {() => Colours} */
export const colours = () => [colour(1), colour(2)];

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(error: unknown) => string} */
export const messageOf = (error) =>
  capitalised(error instanceof Error ? error.message : String(error));

/** @type {(view: View) => string} */
export function turnOrResult({ over, winner, toMove }) {
  if (!over) return `${colour(toMove)} to move`;
  return winner ? `${colour(winner)} wins` : "It’s a draw";
}

/** Whether the outcome is proved, even if its distance is not. @type {(worth: Worth) => boolean} */
export const isSure = (worth) => "result" in worth || Math.abs(worth.expected) === 1;

/**
 * What a position is worth to `seat`, naming whoever wins.
 * @type {(worth: Worth, seat: number) => string}
 */
export function forecast(worth, seat) {
  if ("percent" in worth) {
    if (!isSure(worth)) return `an estimated ${worth.percent}% chance for ${colour(seat)}`;
    return `${colour(worth.expected > 0 ? seat : 3 - seat)} can force a win`;
  }
  if (worth.result === "draw") return "a draw";
  return `${colour(worth.result === "win" ? seat : 3 - seat)} wins in ${worth.moves}`;
}

/** @type {(columns: number[]) => string} */
export const anyOf = (columns) =>
  `column ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(columns.map(String))}`;

/** @type {(rules: Rules) => string} */
export const boardName = ({ columns, rows, connect }) => `${columns}×${rows}, connect ${connect}`;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(person: { name: string | null, bot?: boolean }) => string} */
export const markedName = ({ name, bot }) => `${name ?? "Anonymous"}${bot ? " (bot)" : ""}`;

/** @type {(notes: string[]) => string} */
export const sentences = (notes) =>
  notes.map((note) => capitalised(note).replace(/\.?$/, ".")).join(" ");

/** A clock, with tenths once it is nearly out. @type {(milliseconds: number) => string} */
export function clockFace(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const two = (/** @type {number} */ number) => String(number % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)}:${two(minutes)}:${two(seconds)}`;
  const tenths = seconds < 10 ? `.${Math.floor((milliseconds % 1000) / 100)}` : "";
  return `${minutes}:${two(seconds)}${tenths}`;
}
