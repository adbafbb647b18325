// Opens what a link names. A part that cannot be had gets a note, and the rest is still shown.

/** @import { App } from "./app.js" */
import { count, linkOf, modesOf, namesGame, SIZES } from "./address.js";
import { noteHelp } from "./aid.js";
import { exerciseOf } from "./courses.js";
import { ask } from "./engine.js";
import { find } from "./library.js";
import { begin } from "./match.js";
import { keyOf, positionOf, posOf, shown } from "./positions.js";
import { subjectOf } from "./study.js";
import { openFairly } from "./ui/fair-warning.js";
import { DISMISS, notify } from "./ui/notice.js";
import { sentences } from "./words.js";

const GOALS = /** @type {const} */ (["win", "outlast", "defend"]);

/** @type {(query: URLSearchParams, modes: readonly LinkParts["mode"][], notes: string[]) => LinkParts["mode"]} */
function modeOf(query, modes, notes) {
  const name = query.get("mode") ?? (query.has("ply") ? "analysis" : "play");
  const mode = modes.find((mode) => mode === name);
  if (!mode) notes.push(`there is no mode “${name}”; try ${modes.join(", ")}`);
  return mode ?? "play";
}

/** @type {(query: URLSearchParams, length: number, notes: string[]) => number} */
function cursorOf(query, length, notes) {
  const ply = query.get("ply") ?? String(length);
  if (/^\d+$/.test(ply) && Number(ply) <= length) return Number(ply);
  notes.push(`ply must be from 0 to ${length} here, not “${ply}”`);
  return length;
}

/** @type {(entry: Entry, game: number) => Subject} */
const pickedSubject = (entry, game) => ({ ...subjectOf(entry, game), picked: true });

/** @type {(app: App, review: Subject) => Promise<void>} */
function showReview(app, review) {
  Object.assign(app.state, { mode: "review", review });
  return app.draw();
}

/** The game in Play stays as it is. @type {(app: App, entry: Entry, game: number) => Promise<void>} */
export async function reviewEntry(app, entry, game) {
  const review = pickedSubject((await find(entry.id)) ?? entry, game);
  await openFairly(app, { aid: "review", position: review }, () => showReview(app, review));
}

/**
 * A match is played on from its last game, and its earlier games are reviewed.
 * @type {(app: App, entry: Entry, game: number, notes?: string[]) => Promise<void>}
 */
export const openEntry = (app, entry, game, notes = []) =>
  game < entry.summary.games.length - 1 ? reviewEntry(app, entry, game) : app.show(entry, notes);

/** The puzzle in `position`, or else any of the link's topic. @type {(app: App, query: URLSearchParams, position?: Position) => Promise<void>} */
function openTopic(app, query, position) {
  const theme = query.get("topic") ?? "";
  const goal = GOALS.find((goal) => goal === query.get("goal")) ?? "win";
  const exercise = position?.moves.length ? exerciseOf(position, { theme, goal }) : null;
  return app.modes.practice.begin({ topic: theme, defend: goal === "defend" }, exercise);
}

/**
 * The match that a link names by its id, unless the rest of the link was edited to mean another game.
 * @type {(query: URLSearchParams, defaults: Rules) => Promise<{ entry?: Entry, hasGoneOn?: boolean }>}
 */
async function matchOf(query, defaults) {
  const entry = query.has("game") ? await find(query.get("game") ?? "") : undefined;
  if (!entry) return {};
  const { rules, pos, players } = linkOf(query, defaults);
  const table = await ask("table", { session: entry.session, venue: "screen", now: entry.changed });
  const { rules: own, games } = table.summary;
  const onBoard = table.moves.slice(0, table.board.discs.length);
  const lines = [table.moves, onBoard].map((moves) => posOf({ rules: own, moves }));
  const isSame =
    SIZES.every((size) => rules[size] === own[size]) &&
    [...lines, ...games.map((game) => game.pos)].some((line) => line.startsWith(pos)) &&
    (!players || players.split(",").sort().join() === table.linkedPlayers.split(",").sort().join());
  return isSame ? { entry, hasGoneOn: ![...lines, games.at(-1)?.pos].includes(pos) } : {};
}

/**
 * Only a link to play changes the match on the board, and none changes the library.
 * @param {App} app
 * @param {URLSearchParams} query
 * @param {Rules} defaults The rules that the link does not name.
 * @param {string[]} notes
 * @returns {Promise<void>}
 */
export async function followLink(app, query, defaults, notes = []) {
  const { state } = app;
  const mode = modeOf(query, modesOf(app.settings), notes);
  const { entry, hasGoneOn } = await matchOf(query, defaults);
  const round = count(query, "round", 0) - 1;
  const isWholeGame = entry?.summary.games[round]?.pos === (query.get("pos") ?? "");
  if (entry && mode === "review" && isWholeGame && !query.has("ply"))
    return showReview(app, pickedSubject(entry, round));
  if (entry && mode === "play") {
    await app.show(entry, notes);
    if (!hasGoneOn) return;
    const plain = new URLSearchParams([...query].filter(([key]) => key !== "game"));
    return notify("This game has gone on from the link’s position.", {
      label: "Play from there",
      act: () => followLink(app, plain, defaults),
    });
  }

  const lesson = query.get("lesson");
  if (mode === "learn" && lesson) return app.modes.practice.resumeLesson(lesson);
  if (namesGame(query)) {
    const started = await begin({ link: linkOf(query, defaults) });
    const { table } = started;
    if (mode === "play") {
      await app.show(app.match.draftOf(table), [...notes, ...started.notes]);
      // Nobody is named for a finished game, but the next one is against the usual opponent.
      if (!query.has("players") && table.summary.over) state.next = app.settings.setup;
      return app.keep();
    }
    const position = positionOf(table.summary, table.summary.games[0]);
    const line = { ...position, cursor: cursorOf(query, position.moves.length, notes) };
    if (mode === "puzzles") noteHelp({ aid: "puzzle", position });
    if (mode === "analysis") {
      state.analysis = { ...line, source: keyOf(shown(app.modes.play.line())) };
    } else if (mode === "review") {
      const subject = {
        ...subjectOf(table, 0),
        ...line,
        foreign: true,
        untouched: !query.has("ply"),
      };
      state.review = query.has("players") ? subject : { ...subject, names: [] };
    } else if (mode === "puzzles" && query.has("topic")) {
      return openTopic(app, query, position);
    } else if (mode === "puzzles" && position.moves.length > 0) {
      state.puzzle = { ...position, start: position.moves.length, winIn: null, clean: true };
    }
  } else if (mode === "puzzles" && query.has("topic")) {
    return openTopic(app, query);
  } else {
    /** @type {Mode} */
    const next = app.modes[mode];
    await next.enter?.(app.modes.play);
  }
  state.mode = mode;
  await app.draw();
  if (notes.length > 0) notify(sentences(notes), DISMISS);
}
