// Says in the library whether the browser will keep it, and what to do if not.

import {
  askToPersist,
  askToPersistUnbidden,
  canAskToPersist,
  isPersistent,
} from "../persistence.js";
import { byId } from "./dom.js";

const RISK = "It may delete them when space runs short, or after a long time without a visit.";

/** @param {boolean} isRefusedAgain */
function warning(isRefusedAgain) {
  if (!canAskToPersist())
    return `Without https, this browser cannot be asked to keep your games. ${RISK} Export them now and then.`;
  const way = document.querySelector('link[rel="manifest"]') ? "install" : "bookmark";
  const refusal = isRefusedAgain ? "still does not promise" : "has not promised";
  return `This browser ${refusal} to keep your games. ${RISK} Export them now and then, or ${way} this site, which may change the answer.`;
}

async function draw(isRefusedAgain = false) {
  const isKept = await isPersistent();
  byId("persistence-text").textContent = isKept
    ? "This browser keeps your games until you clear its data for this site."
    : warning(isRefusedAgain);
  byId("ask-to-persist").hidden = isKept || !canAskToPersist();
}

/** @param {boolean} hasGames */
export async function showPersistence(hasGames) {
  byId("persistence").hidden = !hasGames;
  if (!hasGames) return;
  await draw();
  // The library does not wait for a person to answer the browser's question.
  askToPersistUnbidden().then(() => draw());
}

export function setUpPersistence() {
  byId("ask-to-persist").addEventListener("click", async () => {
    if (await askToPersist()) byId("export-games").focus();
    await draw(true);
  });
}
