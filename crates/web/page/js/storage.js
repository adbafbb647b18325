// Small things that the browser remembers. Where it cannot, they last for this visit.

import { DISMISS, notify } from "./ui/notice.js";

const VERSION = 1;
/** What could not be stored. @type {Map<string, string>} */
const unstored = new Map();
let hasComplained = false;

/** Says, once for each visit, that nothing is being kept. */
export function complainOfStorage() {
  if (hasComplained) return;
  hasComplained = true;
  notify(
    "This browser’s storage is full or blocked, so what you do now lasts only while this page is open. Export your games under Games to keep them.",
    DISMISS,
    "lasting",
  );
}

/** Whether something could not be stored, so that a reload would lose it. */
export const hasLostWrites = () => hasComplained;

/**
 * Reads afresh each time, since another tab may have written meanwhile.
 * @template {object} T
 * @param {string} name
 * @param {T} defaults
 * @returns {T}
 */
export function recall(name, defaults) {
  try {
    const text = unstored.get(name) ?? localStorage.getItem(`connect4.${name}`);
    const { version, value } = JSON.parse(text ?? "{}");
    return { ...defaults, ...(version === VERSION ? value : {}) };
  } catch {
    return { ...defaults };
  }
}

/** @type {(name: string, value: object) => void} */
export function remember(name, value) {
  const text = JSON.stringify({ version: VERSION, value });
  try {
    localStorage.setItem(`connect4.${name}`, text);
    unstored.delete(name);
  } catch {
    unstored.set(name, text);
    complainOfStorage();
  }
}

/** Whether the last `remember` will outlast this visit. @type {(name: string) => boolean} */
export const isStored = (name) => !unstored.has(name);

/** Removes something that `recall` has just found. @param {string} name */
export const forget = (name) => localStorage.removeItem(`connect4.${name}`);

/** @type {(name: string, listener: () => void) => void} */
export function onChangeElsewhere(name, listener) {
  addEventListener("storage", ({ key }) => key === `connect4.${name}` && listener());
}
