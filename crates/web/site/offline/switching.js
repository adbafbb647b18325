// Decides when a version that is waiting may replace the running one, and reloads the page for it.

import { isUnfinished } from "../results.js";
import { hasLostWrites } from "../storage.js";
import { canTakeOver, makeWay } from "./messages.js";

/** A game that has stood this long no longer holds a version back from a page that is loaded. */
const ABANDONED_AFTER = 60 * 60 * 1000;
const ANSWER_PATIENCE = 5000;

/** @type {(entry: Entry) => boolean} */
export const isUnderWay = ({ played, summary }) =>
  played !== undefined && isUnfinished(summary) && Date.now() - played < ABANDONED_AFTER;

/**
 * Lasts until the page is gone, so that a task of the app that awaits it lets no move in.
 * @param {ServiceWorkerRegistration} registration
 */
export async function switchVersion({ active, waiting }) {
  if (!active || !waiting || hasLostWrites()) return;
  const patience = new Promise((resolve) => setTimeout(resolve, ANSWER_PATIENCE));
  if (!(await Promise.race([canTakeOver(waiting), patience]))) return;
  await makeWay(active);
  location.reload();
  await new Promise(() => {});
}

/** A page must not go on with the files of another version. */
export function reloadWithWorker() {
  const { serviceWorker } = navigator;
  const { controller } = serviceWorker;
  serviceWorker.addEventListener("controllerchange", () => location.reload());
  // A page that slept in the history was told nothing.
  addEventListener("pageshow", () => serviceWorker.controller !== controller && location.reload());
}
