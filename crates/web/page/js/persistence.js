// Asks the browser not to clear this page's storage of its own accord.

import { recall, remember } from "./storage.js";

/** An answer that takes longer came from a person. */
const SILENT_ANSWER = 1000;
let hasAsked = false;

/** An insecure origin has no `navigator.storage`. */
export const canAskToPersist = () => Boolean(navigator.storage?.persist);

export const isPersistent = async () =>
  canAskToPersist() && navigator.storage.persisted().catch(() => false);

export const askToPersist = () => navigator.storage.persist().catch(() => false);

/**
 * Firefox puts the question to the person, who gets it only once. Other browsers decide by
 * themselves and may change their mind, so they are asked in each visit.
 */
export async function askToPersistUnbidden() {
  if (hasAsked || !canAskToPersist()) return;
  hasAsked = true;
  if ((await isPersistent()) || recall("persistence", { prompted: false }).prompted) return;
  const timer = setTimeout(() => remember("persistence", { prompted: true }), SILENT_ANSWER);
  await askToPersist();
  clearTimeout(timer);
}
