// The board with the words around it: the status, a caption, and narration for screen readers.

import { preferences } from "../preferences.js";
import { refused } from "../refusals.js";
import { colour, turnOrResult } from "../words.js";
import { Board } from "./board.js";
import { byId, discIcon, update } from "./dom.js";
import { shake } from "./motion.js";
import { dismiss, notify } from "./notice.js";
import { chime } from "./sound.js";

export class Stage {
  /** The position on the board. @type {View | undefined} */
  view;
  playable = false;
  /** Whether the status says that a search is awaited. */
  busy = false;
  #editing = false;
  #mayShowThreats = false;

  /** @param {(column: number, row?: number) => void} onChoose */
  constructor(onChoose) {
    /** @type {(column: number, row?: number) => void} */
    this.choose = (column, row) => {
      dismiss();
      onChoose(column, row);
    };
    this.board = new Board(byId("board"), (column, row, byMouse) => {
      const open = this.view?.landings[column - 1];
      if (row && byMouse && open && !this.#editing && preferences.theme === "classic")
        this.refuse("That cell is occupied. Click an empty one.");
      else this.choose(column, row);
    });
  }

  /**
   * @param {View} view
   * @param {{ playable: boolean, status?: string, seat?: number | null, busy?: boolean, editing?: boolean, threats?: boolean }} options
   */
  show(view, options) {
    const { playable, status = turnOrResult(view), busy = false, editing = false } = options;
    const { seat = view.over ? view.winner : view.toMove } = options;
    const before = this.view;
    [this.view, this.playable, this.busy, this.#editing] = [view, playable, busy, editing];
    this.board.show(view, playable);
    this.#mayShowThreats = options.threats ?? false;
    this.drawThreats();
    byId("board").classList.toggle("editing", editing);
    update(byId("status"), seat ? discIcon(seat) : "", status);
    byId("status").classList.toggle("busy", busy);
    if (!before || editing || before.notation === view.notation) return;
    const last = view.discs.at(-1);
    const move =
      last &&
      `Move ${view.discs.length}: ${colour(last.seat)} in column ${last.column}, row ${last.row}.`;
    byId("narration").textContent = move ?? "The board is empty.";
    if (view.winner && view.discs.length === before.discs.length + 1) chime();
  }

  drawThreats() {
    this.board.threaten(
      this.#mayShowThreats && preferences.threats ? (this.view?.threats ?? []) : [],
    );
  }

  /** Stops saying that a search is under way, since it has failed. */
  stall() {
    if (!this.busy) return;
    this.busy = false;
    update(byId("status"), "Waiting for the engine");
    byId("status").classList.remove("busy");
    this.caption("Click the board to go on.");
  }

  /**
   * Scrolls the board into view, where the page is too short for it and the controls.
   * @param {Element} [words] Beneath the board. If need be, they push the status out of view.
   */
  reveal(words) {
    byId("board").closest(".stage")?.scrollIntoView({ block: "nearest" });
    words?.scrollIntoView({ block: "nearest" });
  }

  /** Answers a button, which may be far from the board. @param {string} text */
  tell(text) {
    this.caption(text);
    this.reveal();
  }

  /** @param {string} text @param {string} [tone] */
  caption(text, tone = "plain") {
    update(byId("caption"), text);
    byId("caption").dataset.tone = tone;
  }

  /** Marks the cell where a move in `column` would land. @param {number} column */
  point(column) {
    const landing = this.view?.landings[column - 1];
    this.board.mark(landing ? [{ ...landing, kind: "target", text: "✓" }] : []);
  }

  /** Numbers the coming moves on the board. @param {Disc[]} line */
  trace(line) {
    this.board.mark(
      line.map((disc, index) => ({ ...disc, kind: "step", text: String(index + 1) })),
    );
  }

  /** Numbers the coming moves, and marks winning cells and lines. @type {(showing: Showing, ...others: Mark[]) => void} */
  explain({ steps, threats, lines }, ...others) {
    /** @type {(cell: Disc, cells: Disc[]) => boolean} */
    const isAmong = ({ column, row }, cells) =>
      cells.some((cell) => cell.column === column && cell.row === row);
    /** @type {Mark[]} */
    const coming = [
      ...steps.map(
        (disc, index) => /** @type {Mark} */ ({ ...disc, kind: "step", text: String(index + 1) }),
      ),
      ...threats.map((cell) => /** @type {Mark} */ ({ ...cell, kind: "cell", text: "win" })),
    ];
    const marks = coming.filter((mark) => !isAmong(mark, this.view?.discs ?? []));
    const frames = lines.map((cell) => /** @type {Mark} */ ({ ...cell, kind: "frame", text: "" }));
    this.board.mark([...frames, ...marks, ...others.filter((mark) => !isAmong(mark, marks))]);
  }

  /** Whether `column` can be played; if not, says why. @param {number} column */
  accepts(column) {
    if (!this.view) return false;
    if (this.view.landings[column - 1]) return true;
    const code = column > this.view.rules.columns ? "no-such-column" : "column-full";
    this.refuse(refused(this.view.over ? { code: "game-over" } : { code, column }).message);
    return false;
  }

  /** @param {string} reason */
  refuse(reason) {
    notify(reason);
    shake(byId("board"));
  }
}
