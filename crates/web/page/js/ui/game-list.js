// A list of matches with a filter, for the library and for a file of many games.

import { queryOf } from "../address.js";
import { positionOf } from "../positions.js";
import { gameOutcome, gamesIn, isSeries, matchOutcome } from "../results.js";
import { boardName, clockFace, counted } from "../words.js";
import { button, expect, html, opensElsewhere } from "./dom.js";

/** Rows are added this many at a time, which keeps a long list quick. */
const PAGE = 50;
const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @typedef {object} Row
 * @property {MatchSummary} summary
 * @property {string} [label] What goes before the players' names.
 * @property {string} [id] The match's id in the library.
 * @property {(game: number) => void} open
 * @property {() => HTMLElement[]} [buttons]
 */

/** So that "level:3" finds "Level 3". @type {(text: string) => string} */
const plain = (text) => text.toLowerCase().replace(/[:_\s]+/g, " ");

/** @type {(summary: MatchSummary, game: GameSummary) => string} */
const outcomeOf = (summary, { result, length }) => gameOutcome(result, summary, length);

/** The filter's choices that a match falls under. @type {(summary: MatchSummary) => string[]} */
const resultsOf = ({ names, games }) =>
  games.flatMap(({ result }) => {
    if (!result) return "Unfinished";
    const { end, winner, quitter } = result;
    if (end === "aborted") return "Aborted";
    if (winner === null) return quitter === null ? "Drawn" : `Lost by ${names[quitter]}`;
    return names.map((name, player) => `${player === winner ? "Won" : "Lost"} by ${name}`);
  });

/** @type {(row: Row) => string} */
function titleOf({ label, summary }) {
  const { names, games } = summary;
  const seated = isSeries(summary) ? names : games[0].seating.map((player) => names[player]);
  return [label, seated.join(" – ")].filter(Boolean).join(": ");
}

/** @param {MatchSummary} summary */
function detailsOf({ started, rules, bestOf, clock, swap, games }) {
  const variations = games.reduce((sum, game) => sum + game.variations, 0);
  const { clocks, seating } = games[games.length - 1];
  const left = clocks && games.length === 1 && seating.map((player) => clockFace(clocks[player]));
  const details = [
    started && DATES.format(started),
    boardName(rules),
    (bestOf ?? 1) > 1 && `best of ${bestOf}`,
    clock && `${clock}${left ? ` (${left.join(" and ")} left)` : ""}`,
    swap && `swap after ${swap}`,
    variations > 0 && counted(variations, "variation"),
  ];
  return details.filter(Boolean).join(" · ");
}

export class GameList {
  /** @type {Row[]} */
  #rows = [];
  /** Those that the filter lets through. @type {Row[]} */
  found = [];
  #shown = PAGE;
  #words = expect(html("input", { type: "search", autocomplete: "off" }), HTMLInputElement);
  #result = expect(html("select"), HTMLSelectElement);
  #filters = html(
    "div",
    { class: "fields pairs" },
    html("label", {}, "Filter", this.#words),
    html("label", {}, "Result", this.#result),
  );
  #count = html("p", { class: "quiet", "aria-live": "polite" });
  #list = html("ul", { class: "games" });
  #more = button("Show more", () => this.#draw(this.#shown + PAGE), { "data-steps": "" });
  #settings;

  /** @param {HTMLElement} root @param {Settings} settings */
  constructor(root, settings) {
    this.#settings = settings;
    root.append(this.#filters, this.#count, this.#list, this.#more);
    this.#filters.addEventListener("input", () => this.#draw(PAGE));
    this.#filters.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target === this.#words) event.preventDefault();
    });
  }

  /** @param {Row[]} rows @param {boolean} [keepFilter] */
  show(rows, keepFilter = false) {
    const chosen = keepFilter ? this.#result.value : "";
    const results = [...new Set(rows.flatMap(({ summary }) => resultsOf(summary)))].sort();
    this.#rows = rows;
    this.#result.replaceChildren(
      new Option("Any", ""),
      ...results.map((text) => new Option(text, text, false, text === chosen)),
    );
    if (!keepFilter) this.#words.value = "";
    this.#filters.hidden = rows.length < 2;
    this.#draw(keepFilter ? this.#shown : PAGE);
  }

  redraw() {
    this.#draw(this.#shown);
  }

  /** @param {number} most */
  #draw(most) {
    const [words, result] = [plain(this.#words.value).trim(), this.#result.value];
    /** @type {(row: Row) => string} */
    const textOf = (row) =>
      [
        titleOf(row),
        ...row.summary.games.flatMap((game) => [outcomeOf(row.summary, game), game.pos]),
      ].join(" ");
    const found = this.#rows.filter(
      (row) =>
        (!result || resultsOf(row.summary).includes(result)) &&
        (!words || plain([textOf(row), ...resultsOf(row.summary)].join(" ")).includes(words)),
    );
    this.found = found;
    const all = counted(gamesIn(this.#rows), "game");
    this.#count.textContent =
      found.length < this.#rows.length ? `${gamesIn(found)} of ${all}` : all;
    this.#shown = most;
    this.#list.replaceChildren(...found.slice(0, most).map((row) => this.#item(row)));
    this.#more.hidden = found.length <= most;
  }

  /** @param {Row} row */
  #item(row) {
    const { summary } = row;
    const title = html("b", {}, titleOf(row));
    const details = html("small", {}, detailsOf(summary));
    /** @type {(game: GameSummary, index: number) => HTMLElement} */
    const gameLink = (game, index) =>
      this.#link(row, index, `Game ${index + 1}: ${outcomeOf(summary, game)}`);
    const body = isSeries(summary)
      ? html("div", {}, title, matchOutcome(summary), details, ...summary.games.map(gameLink))
      : this.#link(row, 0, title, outcomeOf(summary, summary.games[0]), details);
    const item = html("li", {}, body);
    if (row.buttons) item.append(html("div", { class: "tools" }, ...row.buttons()));
    return item;
  }

  /** @type {(row: Row, index: number, ...children: (Node | string)[]) => HTMLElement} */
  #link({ summary, id, open }, index, ...children) {
    const game = summary.games[index];
    const isLast = index === summary.games.length - 1;
    /** @type {LinkParts} */
    const parts = {
      ...positionOf(summary, game),
      mode: isLast ? "play" : "review",
      players: game.players,
      extras: { ...game.linkTerms, game: id ?? false, round: !isLast && index + 1 },
    };
    const link = html("a", { href: queryOf(parts, this.#settings) || "?" }, ...children);
    link.addEventListener("click", (event) => {
      if (opensElsewhere(event)) return;
      event.preventDefault();
      open(index);
    });
    return link;
  }
}
