// A game's moves, each judged against perfect play or by the net's estimates.

/** @import { App } from "../app.js" */
import { exerciseOf } from "../courses.js";
import { ask } from "../engine.js";
import { keyOf, positionAt, seatAt, shown } from "../positions.js";
import { identity, Study, subjectOf } from "../study.js";
import { actionButton, byId, enable, update } from "../ui/dom.js";
import { drawGraph, drawTally, listenToGraph } from "../ui/graph.js";
import { drawLine, drawMoves, SYMBOLS } from "../ui/moves.js";
import { explain, headingOf, turningPoint } from "../ui/review-words.js";
import { drawStory } from "../ui/story.js";
import { drawVariations } from "../ui/variations.js";
import { colour } from "../words.js";

const LINE_TIME = 5000;
const LINE_LENGTH = 9;

/** @implements {Mode} */
export class Review {
  /** @type {Study | undefined} */
  #study;
  /** What is wrong with the selected move. @type {Reason | null} */
  #reason = null;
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
      const slips = this.#errors();
      return this.#go((slips.find((index) => index >= this.#cursor) ?? slips[0]) + 1);
    },
    turn: () => this.#pick((this.#study?.review.turningPoint ?? 0) + 1),
    told: (button) => this.#pick(Number(button?.dataset.ply), true),
    answer: () => this.#go(this.#cursor),
    find: () => {
      const position = positionAt(this.#subject, this.#cursor - 1);
      const exercise = this.#reason && exerciseOf(position, this.#reason.assignment);
      return exercise && this.#app.modes.practice.begin({ own: "review" }, exercise);
    },
    retry: () => this.#retry(),
    "hold-out": () => this.#holdOut(),
    preview: async () => {
      this.#previewing = !this.#previewing;
      this.#app.state.review = { ...this.#subject, untouched: false };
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

  get #hidesBetter() {
    return Boolean(this.#subject.quiz) && !this.#reason?.missed && !this.#previewing;
  }

  line() {
    const { rules, moves } = this.#subject;
    return { rules, moves, cursor: Math.max(0, this.#cursor - Number(this.#previewing)) };
  }

  /** @returns {LinkParts} */
  link() {
    const { rules, moves, cursor } = this.line();
    const { given, linkTerms } = this.#subject;
    const extras = { ply: cursor < moves.length && cursor, given: given || false, ...linkTerms };
    return { rules, moves, mode: "review", extras };
  }

  /** @returns {Assistance} */
  gives() {
    return { aid: "review", position: this.#subject };
  }

  /** Coming from Play, it reviews that game, unless that is a live one in a room. @param {Mode} from */
  enter(from) {
    const { state, modes } = this.#app;
    const [latest, kept] = [modes.play.subject(), state.review];
    if (!latest) return;
    const isElsewhere = kept?.foreign || kept?.picked || kept?.session === latest.session;
    if (kept && isElsewhere && (from !== modes.play || latest.moves.length === 0)) return;
    const isSame = kept && identity(kept) === identity(latest);
    state.review = isSame ? { ...latest, cursor: kept.cursor, untouched: kept.untouched } : latest;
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
    const { rules, moves, session, game } = subject;
    const study = await Study.of(subject);
    if (study !== this.#study) [this.#study, this.#previewing] = [study, false];
    const [view, variations] = await Promise.all([
      ask("view", shown(this.line())),
      ask("variations", { session, game }),
    ]);
    const [started, ended] = [this.#cursor > 0, this.#cursor === moves.length];
    [this.#better, this.#reason] = [null, this.#keyMove()?.reason ?? null];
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
    byId("story-card").hidden = moves.length === 0 || rules.seats > 2;
    byId("overview").hidden = moves.length === 0 || view.whyUnsolvable !== null;
    byId("tally").hidden = byId("overview").hidden;
    drawVariations("review-variations", rules, variations, ({ moves, shared }) =>
      app.run(() => app.modes.analysis.adopt({ rules, moves, cursor: shared + 1 })),
    );
    this.#drawFindings(view);
    if (!byId("story-card").hidden) app.search((signal) => this.#judgeAll(study, view, signal));
  }

  /** @param {number} cursor @param {boolean} quiz */
  #go(cursor, quiz = false) {
    const subject = this.#subject;
    const within = Math.max(0, Math.min(cursor, subject.moves.length));
    this.#app.state.review = { ...subject, cursor: within, untouched: false, quiz };
    this.#previewing = false;
    return this.#app.draw();
  }

  /** Goes to a move that was picked far from the board. @param {number} cursor @param {boolean} quiz */
  async #pick(cursor, quiz = false) {
    await this.#go(cursor, quiz);
    this.#app.stage.reveal();
  }

  #retry() {
    const { session, game, names } = this.#subject;
    const ply = Math.max(0, this.#cursor - 1);
    if (names.length > 0) return this.#app.start({ retry: { session, game, ply } });
    const position = positionAt(this.#subject, ply);
    return this.#app.start({ practice: { session: this.#app.match.table.session, position } });
  }

  /** A game against the strongest level, from the move and its refutation on. */
  async #holdOut() {
    const position = this.#reason?.refutation;
    if (!position) return;
    const { rules, moves } = position;
    const own = seatAt(rules, this.#cursor - 1);
    const players = [1, 2].map((seat) => (seat === own ? "human" : "level:8")).join();
    const pos = (await ask("view", position)).notation;
    await this.#app.start({ link: { rules, pos, players, given: moves.length, paused: false } });
  }

  /** @type {(study: Study, view: View, signal: AbortSignal) => Promise<void>} */
  async #judgeAll(study, view, signal) {
    const redraw = () => this.#drawFindings(view);
    if (this.#selected() === "pending") await study.judge(this.#cursor - 1, signal);
    redraw();
    if (!this.#subject.untouched) await this.#examine(study, signal, redraw);
    const { first } = await study.finish(signal, redraw);
    signal.throwIfAborted();
    redraw();
    if (this.#subject.untouched)
      this.#app.conclude(signal, () => this.#go(first === null ? Infinity : first + 1, true));
  }

  /** Finds the reason of the selected move, and the best play in its place. @type {(study: Study, signal: AbortSignal, redraw: () => void) => Promise<void>} */
  async #examine(study, signal, redraw) {
    const [selected, judgement] = [this.#cursor - 1, this.#selected()];
    if (judgement === undefined) return;
    this.#reason = this.#keyMove()?.reason ?? (await study.explain(selected, signal));
    redraw();
    if (typeof judgement !== "object" || (judgement.verdict === "best" && !this.#previewing))
      return;
    const position = positionAt(this.#subject, selected);
    const played = this.#subject.moves[selected];
    const column = judgement.verdict === "best" ? played : judgement.bestColumns[0];
    this.#better = await ("result" in judgement.best
      ? ask("line", { position, milliseconds: LINE_TIME }, signal)
      : ask("likelyLine", { position, column }, signal));
    redraw();
  }

  #selected() {
    return this.#study?.review.judgements[this.#cursor - 1];
  }

  /** The indices of the mistakes, the blunders and the oversights. */
  #errors() {
    const { slips = [], oversights = [] } = this.#study?.review ?? {};
    return [...oversights.keys()].filter((index) => oversights[index] || slips.includes(index));
  }

  #keyMove() {
    return this.#study?.story?.keyMoves.find(({ index }) => index === this.#cursor - 1);
  }

  /** @param {View} view */
  #drawFindings(view) {
    const app = this.#app;
    if (!this.#study) return;
    const { review, story } = this.#study;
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
    drawMoves(byId("review-moves"), this.#subject, onPick, view.whyUnsolvable ? undefined : review);
    const isRuled = typeof judgement === "object";
    const key = this.#keyMove();
    this.#reason = key?.reason ?? this.#reason;
    const [reason, oversight] = [this.#reason, review.oversights[this.#cursor - 1]];
    enable("review", {
      mistake: this.#errors().length > 0,
      preview: isRuled,
      find: reason !== null,
    });
    actionButton("review", "hold-out").hidden = !reason?.refutation;
    drawStory(story, this.#cursor);
    update(byId("turning-point"), ...turningPoint(this.#subject, review));
    const better =
      isRuled && this.#better && !this.#hidesBetter ? [drawLine(this.#better, LINE_LENGTH)] : [];
    const longer = () => app.run(() => this.#searchLonger(view));
    const extras = { reason, key, oversight, hidesBetter: this.#hidesBetter, searchLonger: longer };
    update(byId("judgement"), ...explain(this.#subject, view, judgement, extras), ...better);
    if (isRuled || reason) this.#annotate(isRuled ? judgement : undefined, oversight, view);
  }

  /** Stops the other searches, whose answers would not know of this one. @param {View} view */
  #searchLonger(view) {
    const [index, study] = [this.#cursor - 1, this.#study];
    if (!study) return;
    this.#app.state.review = { ...this.#subject, untouched: false };
    this.#app.cancelSearches();
    update(byId("judgement"), ...explain(this.#subject, view, "pending"));
    this.#app.search(async (signal) => {
      await study.judge(index, signal);
      await this.#judgeAll(study, view, signal);
    });
  }

  /** @type {(ruling: Ruling | undefined, oversight: string | null, view: View) => void} */
  #annotate(ruling, oversight, { discs, landings }) {
    const { stage } = this.#app;
    const [reason, played] = [this.#reason, discs[discs.length - 1]];
    if (this.#previewing) {
      stage.trace(this.#better?.slice(0, LINE_LENGTH) ?? []);
      const kind = ruling && "result" in ruling.best ? "best" : "likely";
      stage.caption(`The ${kind} play from move ${this.#cursor}, numbered in order`);
      return;
    }
    const verdict = ruling?.verdict ?? "mistake";
    const better = verdict === "best" ? [] : (ruling?.bestColumns ?? reason?.better ?? []);
    const { heading, tone } = headingOf(verdict, oversight);
    /** @type {Mark[]} */
    const marks = [{ ...played, kind: "badge", text: SYMBOLS[tone], tone }];
    for (const column of this.#hidesBetter ? [] : better) {
      const landing = landings[column - 1];
      if (landing) marks.push({ ...landing, kind: "target", text: SYMBOLS.best });
    }
    if (reason) stage.explain(reason.showing, ...marks);
    else stage.board.mark(marks);
    const move = `Move ${this.#cursor} of ${this.#subject.moves.length}`;
    const deed = `${heading.toLowerCase()} by ${colour(played.seat)}`;
    const isNamed = reason && reason.kind !== "deep";
    stage.caption(`${move}: ${isNamed ? `${colour(played.seat)} ${reason.label}` : deed}`, tone);
  }
}
