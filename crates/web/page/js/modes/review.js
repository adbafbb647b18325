// A game's moves, each judged against perfect play or by the net's estimates.

/** @import { App } from "../app.js" */
import { ask } from "../engine.js";
import { keyOf, lineOf, positionAt, positionOf, shown } from "../positions.js";
import { actionButton, byId, enable, update } from "../ui/dom.js";
import { drawGraph, drawTally, listenToGraph } from "../ui/graph.js";
import { drawLine, drawMoves, SYMBOLS } from "../ui/moves.js";
import { explain, HEADINGS, turningPoint } from "../ui/review-words.js";
import { drawVariations } from "../ui/variations.js";
import { colour } from "../words.js";

const LINE_TIME = 5000;
const LINE_LENGTH = 9;

/** @type {(match: { session: string, summary: MatchSummary }, index: number) => Subject} */
export function subjectOf({ session, summary }, index) {
  const game = Math.max(0, Math.min(index, summary.games.length - 1));
  const { given, seating } = summary.games[game];
  const names = seating.map((player) => summary.names[player]);
  const line = lineOf(positionOf(summary, summary.games[game]));
  return { ...line, session, game, given, names, foreign: false };
}

/** @type {(subject: Subject) => string} */
const identity = (subject) => `${keyOf(subject)};${subject.given}`;

/** @implements {Mode} */
export class Review {
  /** The coach's review, and the game that it belongs to. @type {{ of: string, review: Reviewed } | undefined} */
  #known;
  /** The best play in place of the selected move. @type {Disc[] | null} */
  #better = null;
  #previewing = false;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    listenToGraph((fraction) =>
      app.run(async () => {
        const cursor = Math.ceil(fraction * this.#subject.moves.length);
        if (cursor !== this.#cursor) await this.#go(cursor);
      }),
    );
  }

  /** @type {Record<string, Task>} */
  actions = {
    first: () => this.#go(0),
    back: () => this.#go(this.#cursor - 1),
    forward: () => this.#go(this.#cursor + 1),
    last: () => this.#go(Infinity),
    mistake: () => {
      const slips = this.#known?.review.slips ?? [];
      return this.#go((slips.find((index) => index >= this.#cursor) ?? slips[0]) + 1);
    },
    turn: () => this.#pick((this.#known?.review.turningPoint ?? 0) + 1),
    retry: () => this.#retry(),
    preview: async () => {
      this.#previewing = !this.#previewing;
      await this.#app.draw();
      this.#app.stage.reveal();
    },
  };

  get #subject() {
    return this.#app.state.review ?? subjectOf(this.#app.state.entry, Infinity);
  }

  get #cursor() {
    return this.#subject.cursor;
  }

  line() {
    const { rules, moves } = this.#subject;
    return { rules, moves, cursor: Math.max(0, this.#cursor - Number(this.#previewing)) };
  }

  /** @returns {LinkParts} */
  link() {
    const { rules, moves, cursor } = this.line();
    const extras = { ply: cursor < moves.length && cursor, given: this.#subject.given || false };
    return { rules, moves, mode: "review", extras };
  }

  /** Coming from the match, it reviews the match. @param {Mode} from */
  enter(from) {
    const { state, modes } = this.#app;
    const latest = subjectOf(state.entry, Infinity);
    const kept = state.review;
    const isElsewhere = kept?.foreign || kept?.session === state.entry.session;
    if (kept && isElsewhere && (from !== modes.play || latest.moves.length === 0)) return;
    const isSame = kept && identity(kept) === identity(latest);
    state.review = isSame ? { ...latest, cursor: kept.cursor } : latest;
    this.#previewing = false;
  }

  /** A move of one's own is a question for the analysis. @param {number} column */
  async choose(column) {
    if (!this.#app.stage.accepts(column)) return;
    const { rules, moves, cursor } = this.line();
    const { state, modes } = this.#app;
    state.analysis = { rules, moves, cursor, source: keyOf(shown(this.line())) };
    state.mode = "analysis";
    await modes.analysis.choose(column);
  }

  async draw() {
    const app = this.#app;
    const subject = this.#subject;
    const { rules, moves, given, session, game } = subject;
    if (this.#known?.of !== identity(subject)) {
      const review = await ask("review", { position: { rules, moves }, given });
      this.#known = { of: identity(subject), review };
      this.#previewing = false;
    }
    const [view, variations] = await Promise.all([
      ask("view", shown(this.line())),
      ask("variations", { session, game }),
    ]);
    const [started, ended] = [this.#cursor > 0, this.#cursor === moves.length];
    this.#better = null;
    app.stage.show(view, { playable: !view.over });
    app.stage.caption(started ? `Move ${this.#cursor} of ${moves.length}` : "");
    enable("review", {
      first: started,
      back: started,
      forward: !ended,
      last: !ended,
      retry: moves.length > 0,
    });
    actionButton("review", "preview").ariaPressed = String(this.#previewing);
    byId("overview").hidden = moves.length === 0 || view.whyUnsolvable !== null;
    byId("tally").hidden = byId("overview").hidden;
    drawVariations("review-variations", rules, variations, ({ moves, shared }) =>
      app.run(() => app.modes.analysis.adopt({ rules, moves, cursor: shared + 1 })),
    );
    this.#drawFindings(view);
    if (!byId("overview").hidden) app.search((signal) => this.#judgeAll(view, signal));
  }

  /** @param {number} cursor */
  #go(cursor) {
    const subject = this.#subject;
    const within = Math.max(0, Math.min(cursor, subject.moves.length));
    this.#app.state.review = { ...subject, cursor: within };
    this.#previewing = false;
    return this.#app.draw();
  }

  /** Goes to a move that was picked far from the board. @param {number} cursor */
  async #pick(cursor) {
    await this.#go(cursor);
    this.#app.stage.reveal();
  }

  #retry() {
    const { session, game, names } = this.#subject;
    const ply = Math.max(0, this.#cursor - 1);
    if (names.length > 0) return this.#app.start({ retry: { session, game, ply } });
    const position = positionAt(this.#subject, ply);
    return this.#app.start({ practice: { session: this.#app.match.table.session, position } });
  }

  /** @type {(view: View, signal: AbortSignal) => Promise<void>} */
  async #judgeAll(view, signal) {
    const selected = this.#cursor - 1;
    if (this.#selected() === "pending") await this.#judge(selected, view, signal);
    const judgement = this.#selected();
    if (typeof judgement === "object" && (judgement.verdict !== "best" || this.#previewing)) {
      const position = positionAt(this.#subject, selected);
      const played = this.#subject.moves[selected];
      const column = judgement.verdict === "best" ? played : judgement.bestColumns[0];
      this.#better = await ("result" in judgement.best
        ? ask("line", { position, milliseconds: LINE_TIME }, signal)
        : ask("likelyLine", { position, column }, signal));
      this.#drawFindings(view);
    }
    while (this.#known?.review.pending) await this.#judge(null, view, signal);
  }

  /** @type {(focus: number | null, view: View, signal: AbortSignal) => Promise<void>} */
  async #judge(focus, view, signal) {
    const { rules, moves, given } = this.#subject;
    if (!this.#known) return;
    const known = this.#known.review.judgements;
    const request = { position: { rules, moves }, given, known, focus };
    this.#known.review = await ask("judge", request, signal);
    this.#drawFindings(view);
  }

  #selected() {
    return this.#known?.review.judgements[this.#cursor - 1];
  }

  /** @param {View} view */
  #drawFindings(view) {
    const app = this.#app;
    if (!this.#known) return;
    const { review } = this.#known;
    const { judgements, pending, unsolved, estimated } = review;
    const judgement = this.#selected();
    const progress = [
      pending > 0 && `Judging: ${pending} to go`,
      unsolved > 0 && `${unsolved} too deep to solve`,
      estimated > 0 && `${estimated} estimated`,
    ];
    byId("review-progress").textContent = progress.find(Boolean) || "";
    drawGraph(judgements, this.#cursor);
    drawTally(review, this.#subject.names);
    const onPick = (/** @type {number} */ ply) => app.run(() => this.#pick(ply));
    drawMoves(byId("review-moves"), this.#subject, onPick, view.whyUnsolvable ? [] : judgements);
    const isRuled = typeof judgement === "object";
    enable("review", { mistake: review.slips.length > 0, preview: isRuled });
    update(byId("turning-point"), ...turningPoint(this.#subject, review));
    const better = isRuled && this.#better ? [drawLine(this.#better, LINE_LENGTH)] : [];
    const longer = () => app.run(() => this.#searchLonger(view));
    update(byId("judgement"), ...explain(this.#subject, view, judgement, longer), ...better);
    if (isRuled) this.#annotate(judgement, view);
  }

  /** Stops the other searches, whose answers would not know of this one. @param {View} view */
  #searchLonger(view) {
    const index = this.#cursor - 1;
    this.#app.cancelSearches();
    update(byId("judgement"), ...explain(this.#subject, view, "pending"));
    this.#app.search(async (signal) => {
      await this.#judge(index, view, signal);
      await this.#judgeAll(view, signal);
    });
  }

  /** @type {(ruling: Ruling, view: View) => void} */
  #annotate({ verdict, best, bestColumns }, { discs, landings }) {
    const { stage } = this.#app;
    if (this.#previewing) {
      stage.trace(this.#better?.slice(0, LINE_LENGTH) ?? []);
      const kind = "result" in best ? "best" : "likely";
      stage.caption(`The ${kind} play from move ${this.#cursor}, numbered in order`);
      return;
    }
    const played = discs[discs.length - 1];
    /** @type {Mark[]} */
    const marks = [{ ...played, kind: "badge", text: SYMBOLS[verdict], tone: verdict }];
    for (const column of verdict === "best" ? [] : bestColumns) {
      const landing = landings[column - 1];
      if (landing) marks.push({ ...landing, kind: "target", text: SYMBOLS.best });
    }
    stage.board.mark(marks);
    const move = `Move ${this.#cursor} of ${this.#subject.moves.length}`;
    stage.caption(`${move}: ${HEADINGS[verdict].toLowerCase()} by ${colour(played.seat)}`, verdict);
  }
}
