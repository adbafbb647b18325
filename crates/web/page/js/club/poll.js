// Asks the server again now and then, for what is not worth one of a browser's six connections.

const BEAT = 200;
/** What is known to be stale is asked for after this share of the pause. */
const HURRY = 0.2;

/**
 * Runs `load` now, and after each pause while the page is visible.
 * @param {() => Promise<unknown>} load It deals with its own failures.
 * @param {() => number} pause
 * @param {AbortSignal} signal
 * @returns {() => void} Says that what was loaded is stale.
 */
export function poll(load, pause, signal) {
  let [loadedAt, isStale] = [0, false];
  const run = async () => {
    [loadedAt, isStale] = [Infinity, false];
    await load();
    loadedAt = Date.now();
  };
  const timer = setInterval(() => {
    if (!document.hidden && Date.now() - loadedAt >= pause() * (isStale ? HURRY : 1)) run();
  }, BEAT);
  signal.addEventListener("abort", () => clearInterval(timer));
  run();
  return () => {
    isStale = true;
  };
}
