// The fields for the board, the clock and the swap, which several dialogs have.

/** @import { FormDialog } from "./form.js" */
import { SIZES, STANDARD } from "../address.js";
import { button, html } from "./dom.js";

const LABELS = { columns: "Width", rows: "Height", connect: "Line to win" };
const PRESETS = [
  { name: "7×6", columns: 7, rows: 6, connect: 4 },
  { name: "8×7", columns: 8, rows: 7, connect: 4 },
  { name: "8×9", columns: 8, rows: 9, connect: 4 },
  { name: "9×9", columns: 9, rows: 9, connect: 4 },
  { name: "Small", columns: 5, rows: 4, connect: 4 },
  { name: "Five in a row", columns: 9, rows: 6, connect: 5 },
];

/** @type {(dialog: FormDialog, size: Omit<Rules, "seats">) => void} */
export function setSize(dialog, size) {
  for (const name of SIZES) dialog.input(name).valueAsNumber = size[name];
}

/** They take the place of the form's `data-board-fields`. @param {FormDialog} dialog */
export function addBoardFields(dialog) {
  const fields = SIZES.map((name) => {
    const field = { name, type: "number", min: 1, max: 26, value: STANDARD[name], required: "" };
    return html("label", {}, LABELS[name], html("input", field));
  });
  const buttons = PRESETS.map((size) => button(size.name, () => setSize(dialog, size)));
  dialog.form
    .querySelector("[data-board-fields]")
    ?.replaceWith(
      html("div", { class: "fields" }, ...fields),
      html("div", { class: "presets" }, ...buttons),
    );
}

/** @param {FormDialog} dialog */
export function rulesIn({ input }) {
  const [columns, rows, connect] = SIZES.map((name) => input(name).valueAsNumber);
  const [clock, swap] = [input("clock").value.trim() || null, input("swap").valueAsNumber || null];
  return { columns, rows, connect, clock, swap };
}
