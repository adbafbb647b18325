// Starts the static site under its service worker, so that every file is checked before it runs.
// On a first visit this file itself is unchecked, which is why it imports nothing up front.

const ROOT = new URL("../..", import.meta.url).href;
const WORKER = `${ROOT}service-worker.js`;
const RELOADED = `connect4.reloaded ${ROOT}`;

/** Whether this load is the one that `reload` asked for. */
function takeReloadMark() {
  const isMarked = sessionStorage.getItem(RELOADED) !== null;
  sessionStorage.removeItem(RELOADED);
  return isMarked;
}

/** @returns {Promise<never>} */
function reload() {
  sessionStorage.setItem(RELOADED, "");
  location.reload();
  return new Promise(() => {});
}

/** Whether the worker came to run. @type {(worker: ServiceWorker) => Promise<boolean>} */
async function activation(worker) {
  while (worker.state !== "activated" && worker.state !== "redundant")
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  return worker.state === "activated";
}

/**
 * The registration that serves this page. A page from elsewhere is loaded again, through it.
 * @returns {Promise<ServiceWorkerRegistration | "unavailable" | "failed">}
 */
async function comeUnderWorker() {
  const { serviceWorker } = navigator;
  const wasReloaded = takeReloadMark();
  const found = await serviceWorker.getRegistration(ROOT);
  // What was found may be somebody else's, for a folder further up.
  const own = found?.scope === ROOT && found.active?.scriptURL.startsWith(WORKER) && found;
  if (own && serviceWorker.controller?.scriptURL.startsWith(WORKER)) return own;
  if (own) return wasReloaded ? "unavailable" : reload();
  // The query gets past a CDN's copy of an earlier worker.
  const { installing, waiting, active } = await serviceWorker.register(`${WORKER}?${Date.now()}`);
  const worker = active?.scriptURL.startsWith(WORKER) ? active : (installing ?? waiting);
  return worker && (await activation(worker)) && !wasReloaded ? reload() : "failed";
}

function showFailure() {
  const retry = Object.assign(document.createElement("button"), {
    className: "primary restart",
    textContent: "Try again",
    onclick: () => location.reload(),
  });
  document.getElementById("status")?.replaceChildren("The game could not start");
  document
    .getElementById("caption")
    ?.replaceChildren("The connection broke, or the site is being updated.");
  document.getElementById("board")?.after(retry);
}

// An insecure origin has no service workers, and a browser's settings may forbid them.
const served = await comeUnderWorker().catch(() => /** @type {const} */ ("unavailable"));
const modules =
  served !== "failed" &&
  (await Promise.all([import("../main.js"), import("./upkeep.js")]).catch(console.error));
if (modules) {
  const [{ app }, { keepUp, sayUnavailable }] = modules;
  if (served === "unavailable") sayUnavailable();
  else keepUp(served, app);
} else showFailure();
