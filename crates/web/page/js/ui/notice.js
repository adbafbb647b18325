// A passing message at the foot of the page.

import { button, byId } from "./dom.js";

const READING_TIME = 4000;
let timer = 0;

/** Keeps a message up until it has been read. */
export const DISMISS = { label: "Dismiss", act() {} };

/** A lasting message has a place of its own, where the next action does not clear it. */
const PLACES = { passing: "notice", lasting: "warning" };

/** @param {keyof PLACES} kind */
export function dismiss(kind = "passing") {
  if (kind === "passing") clearTimeout(timer);
  byId(PLACES[kind]).replaceChildren();
}

/**
 * A message with an offer stays until it is taken or something else is done.
 * @param {string} text
 * @param {{ label: string, act: () => unknown }} [offer]
 * @param {keyof PLACES} kind
 */
export function notify(text, offer, kind = "passing") {
  const place = byId(PLACES[kind]);
  dismiss(kind);
  place.append(text);
  if (offer) {
    const accept = () => {
      dismiss(kind);
      offer.act();
    };
    place.append(button(offer.label, accept));
  } else {
    timer = setTimeout(() => dismiss(), READING_TIME);
  }
}

/** For news that can wait until no other message or dialog is up. @param {string} text */
export function notifyWhenFree(text) {
  if (document.hidden || document.querySelector(`#${PLACES.passing}:not(:empty), dialog[open]`))
    setTimeout(notifyWhenFree, READING_TIME, text);
  else notify(text);
}
