// Keys for the board, and for the buttons that name one in `aria-keyshortcuts`.

/** @import { App } from "../app.js" */
import { preferences } from "../preferences.js";
import { byId, takesText } from "./dom.js";
import { actsOnce } from "./repeats.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * The key that `event` stands for, or null if it is not the page's to take.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, ctrlKey, metaKey, altKey, shiftKey, target }) {
  if (
    altKey ||
    takesText(target) ||
    target instanceof HTMLSelectElement ||
    document.querySelector("dialog[open]")
  )
    return null;
  if (ctrlKey || metaKey) return { z: shiftKey ? "R" : "U", y: "R" }[key.toLowerCase()] ?? null;
  if (key.length === 1) return preferences.shortcuts ? key.toUpperCase() : null;
  return target instanceof HTMLInputElement ? null : key;
}

/** @param {App} app */
export function listenToKeys(app) {
  document.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    if (key === null) return;
    const buttons = byId(app.state.mode).querySelectorAll("button");
    const shortcut = [...buttons].find(
      (button) => button.getAttribute("aria-keyshortcuts") === key && !button.closest("[hidden]"),
    );
    const onBoard = byId("board").contains(document.activeElement);
    if (key in STEPS && (onBoard || !shortcut)) app.stage.board.moveFocus(STEPS[key]);
    else if (shortcut && event.repeat && actsOnce(shortcut)) return;
    else if (shortcut) shortcut.click();
    else if (/^[1-9]$/.test(key) && !event.repeat) app.stage.choose(Number(key));
    else return;
    event.preventDefault();
  });
}
