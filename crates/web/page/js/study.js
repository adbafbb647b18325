// The review and the story of one game, which the match and the Review tab share as they grow.

import { ask } from "./engine.js";
import { keyOf, lineOf, positionOf } from "./positions.js";
import { noteMistakes } from "./progress.js";
import { colours } from "./words.js";

/** @type {(match: { session: string, summary: MatchSummary, player?: number }, index: number) => Subject} */
export function subjectOf({ session, summary, player }, index) {
  const game = Math.max(0, Math.min(index, summary.games.length - 1));
  const { given, seating, linkTerms } = summary.games[game];
  const names = seating.map((player) => summary.names[player]);
  const line = lineOf(positionOf(summary, summary.games[game]));
  return {
    ...line,
    session,
    game,
    given,
    linkTerms,
    names,
    player,
    foreign: false,
    untouched: true,
  };
}

/** @type {(subject: Subject) => string} */
export const identity = (subject) => `${keyOf(subject)};${subject.given}`;

export class Study {
  /** @type {Study | undefined} */
  static #latest;
  /** The story, and what else it depends on. @type {{ of: string, story: Story } | undefined} */
  #told;

  /** @param {Subject} subject @param {Reviewed} review */
  constructor(subject, review) {
    this.subject = subject;
    this.review = review;
  }

  /** What is known of `subject` so far. @param {Subject} subject */
  static async of(subject) {
    const { rules, moves, given } = subject;
    if (!Study.#latest || identity(Study.#latest.subject) !== identity(subject)) {
      Study.#latest = new Study(
        subject,
        await ask("review", { position: { rules, moves }, given }),
      );
    }
    Study.#latest.subject = subject;
    return Study.#latest;
  }

  get story() {
    return this.#told?.of === this.#telling ? this.#told.story : undefined;
  }

  get #telling() {
    return JSON.stringify([
      this.subject.session,
      this.subject.game,
      this.subject.player,
      colours(),
    ]);
  }

  /** @returns {Judged} */
  get #game() {
    const { rules, moves, given } = this.subject;
    return { position: { rules, moves }, given, known: this.review.judgements };
  }

  /** @type {(focus: number | null, signal: AbortSignal) => Promise<void>} */
  async judge(focus, signal) {
    this.review = await ask("judge", { game: this.#game, focus }, signal);
    this.#told = undefined;
  }

  /** @type {(index: number, signal: AbortSignal) => Promise<Reason | null>} */
  explain(index, signal) {
    return ask("explain", { game: this.#game, index, colours: colours() }, signal);
  }

  /**
   * Judges the rest, tells the story, and keeps a person's own mistakes for practice.
   * @type {(signal: AbortSignal, onProgress?: () => void) => Promise<Story>}
   */
  async finish(signal, onProgress) {
    while (this.review.pending > 0) {
      await this.judge(null, signal);
      onProgress?.();
    }
    if (this.story) return this.story;
    const { subject } = this;
    const [of, { session, game: round }] = [this.#telling, subject];
    const story = await ask(
      "tell",
      { game: this.#game, session, round, player: subject.player ?? null, colours: colours() },
      signal,
    );
    this.#told = { of, story };
    if (!subject.foreign) noteMistakes(subject, story);
    return story;
  }
}
