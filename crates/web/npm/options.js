// Checks options, since JavaScript would let a misspelt name or a wrong type pass in silence.

import { Connect4Error } from "./runtime/error.js";

/**
 * @typedef {object} RuleOptions
 * @property {number} [columns] 7 unless it is given.
 * @property {number} [rows] 6 unless it is given.
 * @property {number} [connect] The length of a winning line; 4 unless it is given.
 * @property {number} [seats] The number of players; 2 unless it is given.
 */

/** @typedef {[wanted: string, fits: (value: any) => boolean]} Kind */

const SIZE = /^(\d+) ?([KMG])i?B$/i;
/** @param {any} value */
const isWhole = (value) => Number.isSafeInteger(value) && value >= 0;
/** A smaller number was meant as megabytes, and so small a table would stall. @param {any} value */
const isTableSize = (value) => isWhole(bytesOf(value)) && bytesOf(value) >= 2 ** 20;

/** @type {Kind} */
const COUNT = ["a whole number from 0 to 65535", (value) => isWhole(value) && value < 2 ** 16];
/** @type {Kind} */
const FLAG = ["true or false", (value) => typeof value === "boolean"];
/** @type {Kind} */
const TIME = ["a positive number of milliseconds", (value) => Number.isFinite(value) && value > 0];

/** @satisfies {Record<string, Kind>} */
const KINDS = {
  columns: COUNT,
  rows: COUNT,
  connect: COUNT,
  seats: COUNT,
  opening: COUNT,
  book: FLAG,
  weak: FLAG,
  zeroBased: FLAG,
  thinkMs: TIME,
  timeoutMs: TIME,
  seed: ["a whole number", isWhole],
  first: ["text or a number", (value) => typeof value === "string" || Number.isFinite(value)],
  memory: ['a megabyte or more, in bytes or as text such as "256MB"', isTableSize],
  signal: ["an AbortSignal", (value) => typeof value?.throwIfAborted === "function"],
};

export const RULES = /** @type {const} */ (["columns", "rows", "connect", "seats"]);

/**
 * @template {object} Options
 * @param {Options | undefined} options
 * @param {(keyof typeof KINDS)[]} names The ones that may be given.
 * @returns {Partial<Options>}
 */
export function checked(options, names) {
  if (options === undefined) return {};
  if (!isPlainObject(options)) throw wrong("options", "a plain object", options);
  for (const [given, value] of Object.entries(options)) {
    const name = names.find((name) => name === given);
    if (!name) {
      throw new Connect4Error("argument", `there is no option ${given}, only ${names.join(", ")}`);
    }
    const [wanted, fits] = KINDS[name];
    if (value !== undefined && !fits(value)) throw wrong(name, wanted, value);
  }
  return options;
}

/** @type {(options: RuleOptions, usual?: Required<RuleOptions>) => Required<RuleOptions>} */
export function rulesOf(options, usual = { columns: 7, rows: 6, connect: 4, seats: 2 }) {
  const { columns = usual.columns, rows = usual.rows } = options;
  const { connect = usual.connect, seats = usual.seats } = options;
  return { columns, rows, connect, seats };
}

/** A kilobyte is 1024 bytes, as it is for the command. @param {unknown} memory */
export function bytesOf(memory) {
  if (typeof memory !== "string") return typeof memory === "number" ? memory : Number.NaN;
  const [, count, unit = ""] = SIZE.exec(memory) ?? [];
  return Number(count) * 1024 ** (1 + "KMG".indexOf(unit.toUpperCase()));
}

/** @param {unknown} value */
export const isPlainObject = (value) => Object.prototype.toString.call(value) === "[object Object]";

/** @type {(name: string, wanted: string, value: unknown) => Connect4Error} */
export function wrong(name, wanted, value) {
  return new Connect4Error("argument", `${name} must be ${wanted}, not ${shown(value)}`);
}

/** @param {unknown} value */
function shown(value) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (Object(value) !== value) return String(value);
  return `an instance of ${Object(value).constructor?.name ?? "Object"}`;
}
