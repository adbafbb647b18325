// What a person has achieved and has yet to learn. Each change reads afresh, for other tabs' sake.

import { ask } from "./engine.js";
import { keyOf, positionAt } from "./positions.js";
import { recall, remember } from "./storage.js";

/** Mistakes are counted over this many games, and this many wait to be solved. */
const RECENT_GAMES = 20;
const MOST_MISTAKES = 100;
/** This many games are remembered, so that none is counted twice. */
const KNOWN_GAMES = 200;

/** @returns {Progress} */
export const progress = () =>
  recall("progress", {
    games: null,
    puzzles: null,
    unaided: [],
    studied: [],
    mistakes: [],
    lessons: [],
    places: {},
  });

/** @param {Partial<Progress>} changes */
export const changeProgress = (changes) => remember("progress", { ...progress(), ...changes });

/** @type {(name: "games" | "puzzles", feat?: Feat | null) => Promise<Rated>} */
export const rated = (name, feat = null) => ask("rate", { rating: progress()[name], feat });

/** Changes a rating, and says how. @type {(name: "games" | "puzzles", feat: Feat) => Promise<string>} */
export async function rate(name, feat) {
  const [before, { rating }] = await Promise.all([rated(name), rated(name, feat)]);
  changeProgress({ [name]: rating });
  const gain = Math.round(rating.points) - Math.round(before.rating.points);
  return `${Math.round(rating.points)} (${gain < 0 ? "−" : "+"}${Math.abs(gain)})`;
}

/** Keeps the person's key moves that have a lesson against them. @type {(subject: Subject, story: Story) => void} */
export function noteMistakes(subject, { keyMoves, person }) {
  const { studied, mistakes } = progress();
  const key = keyOf(subject);
  if (person === null || studied.some((game) => game.key === key)) return;
  const own = keyMoves.filter(({ seat, reason }) => seat === person && reason.lesson !== null);
  const added = own.map(({ index, reason }) => ({
    position: positionAt(subject, index),
    assignment: reason.assignment,
  }));
  const faults = own.map(({ reason: { label, lesson } }) => ({ label, lesson }));
  // A game that has gone on replaces what was noted of its beginning.
  const others = studied.filter((game) => !key.startsWith(`${game.key},`));
  const isNew = (/** @type {Mistake} */ { position }) =>
    mistakes.every((known) => keyOf(known.position) !== keyOf(position));
  changeProgress({
    studied: [...others, { key, faults }].slice(-KNOWN_GAMES),
    mistakes: [...added.filter(isNew), ...mistakes].slice(0, MOST_MISTAKES),
  });
}

/** A mistake that was solved unaided goes, and any other comes back last. @type {(position: Position, isSolved: boolean) => void} */
export function settleMistake(position, isSolved) {
  const { mistakes } = progress();
  const settled = mistakes.filter((each) => keyOf(each.position) === keyOf(position));
  const others = mistakes.filter((each) => !settled.includes(each));
  changeProgress({ mistakes: isSolved ? others : [...others, ...settled] });
}

/** The kinds of mistake that were made in several recent games, the commonest first. */
export function recurringMistakes() {
  const recent = progress().studied.slice(-RECENT_GAMES);
  const kinds = new Map(recent.flatMap(({ faults }) => faults).map((it) => [it.label, it.lesson]));
  const counted = [...kinds].map(([label, lesson]) => {
    const games = recent.filter(({ faults }) => faults.some((it) => it.label === label)).length;
    return { label, lesson, games, of: recent.length };
  });
  return counted.filter(({ games }) => games > 1).sort((a, b) => b.games - a.games);
}
