// The fields for the board, the clock and the swap, which several dialogs have.

/** @import { FormDialog } from "./form.js" */
import { SIZES } from "../address.js";
import { button } from "./dom.js";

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

/** @param {FormDialog} dialog */
export function offerPresets(dialog) {
  const buttons = PRESETS.map((size) => button(size.name, () => setSize(dialog, size)));
  dialog.form.querySelector(".presets")?.append(...buttons);
}

/** @param {FormDialog} dialog */
export function rulesIn({ input }) {
  const [columns, rows, connect] = SIZES.map((name) => input(name).valueAsNumber);
  const [clock, swap] = [input("clock").value.trim() || null, input("swap").valueAsNumber || null];
  return { columns, rows, connect, clock, swap };
}
