// A row of numbered radio buttons.

import { byId, expect, html } from "./dom.js";

/**
 * @param {string} id A fieldset.
 * @param {{ value: number, name: string }[]} choices
 * @param {(value: number) => void} onPick
 * @returns {(value: number) => void} Shows a value as the chosen one.
 */
export function createStrip(id, choices, onPick) {
  const inputs = choices.map(({ value, name }) => {
    const input = expect(
      html("input", { type: "radio", name: id, value, "aria-label": name }),
      HTMLInputElement,
    );
    input.addEventListener("change", () => onPick(value));
    // After a click the arrow keys belong to the board again. A click made with a key has no detail.
    input.addEventListener("click", ({ detail }) => detail > 0 && input.blur());
    byId(id).append(html("label", { title: name }, input, String(value)));
    return input;
  });
  return (value) => {
    for (const input of inputs) input.checked = Number(input.value) === value;
  };
}
