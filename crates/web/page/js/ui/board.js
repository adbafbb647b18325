// Draws what it is told, and reports the columns that are chosen. It knows no rules.

import { boardName, colour } from "../words.js";
import { discIcon, fill, html, svg, update } from "./dom.js";
import { drawFace, drawing, UNIT } from "./face.js";
import { drop, lift, release } from "./motion.js";

/** @type {(a: Disc, b: Disc | undefined) => boolean} */
const same = (a, b) => a.column === b?.column && a.row === b.row && a.seat === b.seat;

/** @type {(disc: Disc, attributes: import("./dom.js").Attributes, ...children: Node[]) => HTMLElement} */
const slot = ({ column, row }, attributes, ...children) =>
  html("div", { class: "slot", "--column": column, "--row": row, ...attributes }, ...children);

/** @type {(cell: Disc) => string} */
const parity = ({ row }) => (row % 2 === 1 ? "odd" : "even");

export class Board {
  /** @type {View | undefined} */
  #view;
  /** @type {{ disc: Disc, element: HTMLElement }[]} */
  #placed = [];
  /** @type {(ColumnLabel | null)[]} */
  #labels = [];
  /** @type {HTMLElement[]} */
  #buttons = [];
  #aimed = 0;
  #playable = false;
  #discs = html("div", { class: "discs" });
  #preview = html("div");
  #hand = html("div", { class: "slot hand" });
  #strike = svg("svg");
  #marks = html("div", { class: "marks", "aria-hidden": true });
  /** @type {Disc[]} */
  #threats = [];
  #threatMarks = html("div", { class: "threats", "aria-hidden": true });
  #root;
  #onChoose;

  /**
   * @param {HTMLElement} root
   * @param {(column: number, row: number | undefined, byMouse: boolean) => void} onChoose `row` is that of a disc under the pointer.
   */
  constructor(root, onChoose) {
    this.#root = root;
    this.#onChoose = onChoose;
    root.addEventListener("pointerleave", () => this.#aim(0));
    root.addEventListener("focusout", () => root.matches(":hover") || this.#aim(0));
  }

  /** Shows a position without labels or marks. @type {(view: View, playable: boolean) => void} */
  show(view, playable) {
    const rebuilt = !this.#view || boardName(view.rules) !== boardName(this.#view.rules);
    if (rebuilt) this.#build(view.rules);
    this.#view = view;
    this.#playable = playable;
    this.#placeDiscs(view, !rebuilt);
    this.#drawStrike(view);
    this.mark([]);
    this.label([]);
    this.#aim(this.#aimed);
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    const elements = marks.map((mark) =>
      slot(mark, {
        class: `slot ${mark.kind}`,
        "data-text": mark.text,
        "data-tone": mark.tone,
        "data-seat": mark.seat,
      }),
    );
    update(this.#marks, ...elements);
  }

  /** Shows the cells that would win, each with the parity of its row. @param {Disc[]} threats */
  threaten(threats) {
    this.#threats = threats;
    const mark = (/** @type {Disc} */ cell) => {
      const isShared = threats.some((other) => same({ ...cell, seat: 3 - cell.seat }, other));
      const attributes = { class: isShared ? "slot shared" : "slot", "data-seat": cell.seat };
      return slot(cell, { ...attributes, "data-text": parity(cell) });
    };
    update(this.#threatMarks, ...threats.map(mark));
    this.label(this.#labels);
  }

  /** Writes over the columns. @param {(ColumnLabel | null)[]} labels */
  label(labels) {
    this.#labels = labels;
    this.#root.classList.toggle("labelled", labels.length > 0);
    for (const [index, button] of this.#buttons.entries()) {
      const label = labels[index];
      button.ariaLabel = this.#describe(index + 1);
      const className = label?.best ? "label best" : "label";
      const attributes = { class: className, "data-tone": label?.tone, "data-short": label?.short };
      update(button, label ? html("span", attributes, html("span", {}, label.text)) : "");
    }
  }

  /** Moves the keyboard's focus along the columns, or onto the board. @param {number} steps */
  moveFocus(steps) {
    const { length } = this.#buttons;
    const from = this.#buttons.findIndex((button) => button.tabIndex === 0);
    const inside = this.#root.contains(document.activeElement);
    const to = inside ? (from + steps + length) % length : from;
    this.#buttons[to]?.focus();
    this.#aim(to + 1);
  }

  /** @param {Rules} rules */
  #build(rules) {
    const focused = this.#root.contains(document.activeElement);
    this.#placed = [];
    this.#discs.replaceChildren();
    this.#buttons = Array.from({ length: rules.columns }, (_, index) => this.#button(index + 1));
    this.#buttons[Math.floor(rules.columns / 2)].tabIndex = 0;
    this.#strike = drawing(rules, "strike");
    this.#root.replaceChildren();
    fill(this.#root, { "--columns": rules.columns, "--rows": rules.rows }, [
      html("div", { class: "well" }),
      this.#preview,
      html("div", {}, this.#hand),
      this.#discs,
      drawFace(rules),
      this.#strike,
      this.#threatMarks,
      this.#marks,
      html("div", { class: "columns" }, ...this.#buttons),
    ]);
    if (focused) this.moveFocus(0);
  }

  /** @param {number} column */
  #button(column) {
    const button = html("button", { type: "button", tabindex: -1, "data-number": column });
    let byMouse = false;
    button.addEventListener("pointerdown", ({ pointerType }) => {
      byMouse = pointerType === "mouse";
    });
    button.addEventListener("pointermove", ({ pointerType }) => {
      if (pointerType !== "touch" && column !== this.#aimed) this.#aim(column);
    });
    button.addEventListener("focus", () => {
      for (const other of this.#buttons) other.tabIndex = other === button ? 0 : -1;
      if (button.matches(":focus-visible")) this.#aim(column);
    });
    button.addEventListener("click", ({ detail, clientY }) => {
      const { bottom, width } = this.#discs.getBoundingClientRect();
      const row = Math.ceil(((bottom - clientY) / width) * this.#buttons.length);
      const occupied = this.#placed.some(({ disc }) => disc.column === column && disc.row === row);
      // A click made with a key has no detail.
      this.#onChoose(column, occupied && detail > 0 ? row : undefined, byMouse);
    });
    return button;
  }

  /** Shows where a disc would go in `column`; 0 is none. @param {number} column */
  #aim(column) {
    this.#aimed = column;
    const landing = this.#playable ? this.#view?.landings[column - 1] : null;
    this.#root.classList.toggle("aiming", Boolean(landing));
    for (const [index, button] of this.#buttons.entries())
      button.classList.toggle("aimed", index + 1 === column);
    update(
      this.#preview,
      landing ? slot(landing, { class: "slot landing" }, discIcon(landing.seat)) : "",
    );
    if (!landing) return;
    fill(this.#hand, { "--column": column });
    update(this.#hand, discIcon(landing.seat));
  }

  /** @type {(view: View, animated: boolean) => void} */
  #placeDiscs({ discs, rules, winningDiscs }, animated) {
    const differs = this.#placed.findIndex(({ disc }, ply) => !same(disc, discs[ply]));
    const gone = differs < 0 ? [] : this.#placed.splice(differs);
    const added = discs.slice(this.#placed.length);
    for (const { disc, element } of gone) {
      if (discs.length === 0 && gone.length > 2) release(element, disc.column, rules.rows);
      else if (added.length > 2) element.remove();
      else lift(element);
    }
    for (const disc of added) {
      const element = slot(disc, {}, discIcon(disc.seat));
      this.#discs.append(element);
      this.#placed.push({ disc, element });
      if (animated && added.length <= 2) drop(element, disc.row, rules.rows);
    }
    this.#root.classList.toggle("won", winningDiscs.length > 0);
    for (const { disc, element } of this.#placed) {
      element.classList.toggle(
        "winning",
        winningDiscs.some((other) => same(disc, other)),
      );
    }
  }

  /**
   * Joins the winning discs to the last one; without a win, rings the last one.
   * @param {View} view
   */
  #drawStrike({ discs, rules, winningDiscs }) {
    const last = discs.at(-1);
    /** @type {(disc: Disc) => number[]} */
    const centre = ({ column, row }) => [(column - 0.5) * UNIT, (rules.rows - row + 0.5) * UNIT];
    /** @type {(disc: Disc, attributes: import("./dom.js").Attributes) => SVGElement} */
    const ring = (disc, attributes) =>
      svg("circle", { cx: centre(disc)[0], cy: centre(disc)[1], ...attributes });
    if (!last) update(this.#strike);
    else if (winningDiscs.length === 0)
      update(this.#strike, ring(last, { r: 41.5, class: "last" }));
    else {
      const path = winningDiscs.map((disc) => `M${centre(last)}L${centre(disc)}`).join("");
      update(
        this.#strike,
        ...winningDiscs.map((disc) => ring(disc, { r: 42 })),
        svg("path", { d: path }),
      );
    }
  }

  /** @param {number} column */
  #describe(column) {
    const discs = this.#view?.discs.filter((disc) => disc.column === column) ?? [];
    const contents =
      discs.length > 0
        ? `from the bottom: ${discs.map(({ seat }) => colour(seat)).join(", ")}`
        : "empty";
    const full = discs.length === this.#view?.rules.rows && "full";
    const threats = this.#threats
      .filter((cell) => cell.column === column)
      .map((cell) => `${colour(cell.seat)} threatens row ${cell.row}, ${parity(cell)}`);
    return [`Column ${column}`, this.#labels[column - 1]?.spoken, full, contents, ...threats]
      .filter(Boolean)
      .join(", ");
  }
}
