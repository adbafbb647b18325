// A double click or a held key is one action, except on buttons that step through moves.

/** @typedef {{ button: Element | null, time: number }} Press */

/** @type {(target: EventTarget | null) => Element | null} */
const buttonOf = (target) => (target instanceof Element ? target.closest("button, a") : null);

/** @type {(target: EventTarget | null) => boolean} */
export const actsOnce = (target) => buttonOf(target)?.matches(":not([data-steps])") === true;

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * A system counts clicks up to half a second apart as one double click, and two people who play
 * quickly in one column are faster than that. The clicks of a real one are closer than this.
 */
const DOUBLE_CLICK_TIME = 300;

/** @type {(click: MouseEvent, before: Press | undefined) => boolean} */
function isSecondOfTwo(click, before) {
  if (click.detail < 2 || !before?.button) return false;
  // What the first click was meant for has gone, as when it has closed a dialog.
  if (before.button.getClientRects().length === 0) return true;
  const button = buttonOf(click.target);
  const areColumns = [before.button, button].every((each) => each?.matches(".columns button"));
  return (
    (button === before.button || !areColumns) && click.timeStamp - before.time < DOUBLE_CLICK_TIME
  );
}

export function ignoreRepeats() {
  /** @type {Press | undefined} */
  let before;
  addEventListener(
    "click",
    (click) => {
      if (actsOnce(click.target) && isSecondOfTwo(click, before)) swallow(click);
      if (click.detail > 0) before = { button: buttonOf(click.target), time: click.timeStamp };
    },
    true,
  );
  addEventListener(
    "keydown",
    (event) => {
      const { repeat, key, target } = event;
      const submits = key === "Enter" && target instanceof HTMLInputElement;
      if (repeat && (submits || (["Enter", " "].includes(key) && actsOnce(target)))) swallow(event);
    },
    true,
  );
}
