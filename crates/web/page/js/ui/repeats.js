// A double click or a held key is one action, except on buttons that step through moves.

/** @type {(target: EventTarget | null) => boolean} */
export const actsOnce = (target) =>
  target instanceof Element && target.closest("button, a")?.matches(":not([data-steps])") === true;

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function ignoreRepeats() {
  // The second click is dropped wherever it lands, since the first may have closed a dialog.
  addEventListener(
    "click",
    (event) => event.detail > 1 && actsOnce(event.target) && swallow(event),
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
