// Serves one version of the site, from a cache or from the host, and never a file of another.

/** The build fills this in, with each file's SHA-256. @type {{ version: string, files: Record<string, string> }} */
const RELEASE = { version: "", files: {} };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { registration } = worker;
/** A host's caches are shared by all its paths. Versions share this one, and so their equal files. */
const CACHE = `connect4 ${registration.scope}`;
const PAGE = "index.html";
const HOST_PATIENCE = 3000;

/** @type {(file: string) => string} */
const urlOf = (file) => new URL(file, registration.scope).href;
/** @type {(file: string) => string} */
const keyOf = (file) => `${urlOf(file)}?${RELEASE.files[file] ?? RELEASE.version}`;

const FILES = [PAGE, ...Object.keys(RELEASE.files)];
const FILE_AT = new Map(FILES.map((file) => [urlOf(file), file]));
for (const alias of ["./", "index"]) FILE_AT.set(urlOf(alias), PAGE);
/** @type {(url: string) => string | undefined} */
const fileAt = (url) => FILE_AT.get(url.replace(/[?#].*/, ""));

/** No cache on the way has seen this address. @type {(file: string, signal?: AbortSignal) => Promise<Response>} */
const fetchAfresh = (file, signal) =>
  fetch(`${urlOf(file)}?${crypto.randomUUID()}`, { cache: "no-store", signal });

/** @type {(file: string, body: ArrayBuffer) => Promise<boolean>} */
async function isOfThisVersion(file, body) {
  // Some hosts add scripts to a page, so it is known by the version that it names.
  if (file === PAGE) {
    const text = new TextDecoder().decode(body);
    return text.includes(RELEASE.version) && text.includes("</html>");
  }
  const digest = [...new Uint8Array(await crypto.subtle.digest("SHA-256", body))];
  return digest.map((byte) => byte.toString(16).padStart(2, "0")).join("") === RELEASE.files[file];
}

/** @param {string} file */
async function download(file) {
  for (const request of [() => fetch(urlOf(file)), () => fetchAfresh(file)]) {
    const response = await request();
    const body = await response.arrayBuffer();
    if (!response.ok || !(await isOfThisVersion(file, body))) continue;
    const headers = new Headers(response.headers);
    for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
    // A new response, since a browser will not open a page from one that was redirected.
    return new Response(body, { headers });
  }
  throw new Error(`the host has no ${file} of version ${RELEASE.version}`);
}

/** Where storage is full or blocked, the site still works online. @param {string} file */
async function downloadAndStore(file) {
  const response = await download(file);
  await caches
    .open(CACHE)
    .then((cache) => cache.put(keyOf(file), response.clone()))
    .catch(() => {});
  return response;
}

/** @type {Map<string, Promise<Response>>} */
const downloads = new Map();

/** @param {string} file */
async function obtain(file) {
  const stored = await caches.match(keyOf(file), { cacheName: CACHE }).catch(() => {});
  if (stored) return stored;
  const pending =
    downloads.get(file) ?? downloadAndStore(file).finally(() => downloads.delete(file));
  downloads.set(file, pending);
  return (await pending).clone();
}

async function missingFiles() {
  const requests = await caches
    .open(CACHE)
    .then((cache) => cache.keys())
    .catch(() => []);
  const stored = new Set(requests.map(({ url }) => url));
  return FILES.filter((file) => !stored.has(keyOf(file)));
}

/** @returns {Promise<Saving>} */
async function save() {
  const missing = await missingFiles();
  if (missing.length === 0) return "whole";
  await Promise.allSettled(missing.map(obtain));
  return (await missingFiles()).length === 0 ? "completed" : "incomplete";
}

/** The first version starts at once, and is saved while it is played. A later one must be whole. */
async function install() {
  if (!registration.active) await obtain(PAGE);
  else if ((await save()) === "incomplete") throw new Error("the new version is not all there");
}

async function hasSeveralTabs() {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.filter(({ url }) => fileAt(url) === PAGE).length > 1;
}

async function dropOtherVersions() {
  const [cache, own] = [await caches.open(CACHE), new Set(FILES.map(keyOf))];
  const others = (await cache.keys()).filter(({ url }) => !own.has(url));
  // They may belong to the tab of a version that has stepped aside, or to a yet newer version.
  if ((await hasSeveralTabs()) || registration.installing || registration.waiting) return;
  await Promise.all(others.map((request) => cache.delete(request)));
}

/** Whether this version is whole, and no tab besides the one that asks is using the running one. */
const canTakeOver = async () => (await missingFiles()).length === 0 && !(await hasSeveralTabs());

async function takeOver() {
  const isFree = await canTakeOver();
  if (isFree) worker.skipWaiting();
  return isFree;
}

/** Reloads its page when the next version has taken over, or will not. */
const AWAIT_NEXT_VERSION = `
  const reload = () => location.reload();
  navigator.serviceWorker.oncontrollerchange = reload;
  setTimeout(reload, 40000);
  navigator.serviceWorker.ready.then(({ waiting }) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => data || reload();
    waiting ? waiting.postMessage("take-over", [port2]) : reload();
  });`;

/**
 * A page that asks for no file. Chromium puts off a change of workers for minutes if a request comes
 * during it, which would be in the middle of the next game.
 * @param {string} script
 */
const interlude = (script) =>
  new Response(
    `<!doctype html><meta name="color-scheme" content="light dark"><title>connect4</title>
    <link rel="icon" href="data:,"><script>${script}</script>`,
    { headers: { "Content-Type": "text/html" } },
  );

const hostHasAnotherVersion = () =>
  fetchAfresh(PAGE, AbortSignal.timeout(HOST_PATIENCE))
    .then((response) => response.text())
    .then((text) => text.includes("connect4-version") && !text.includes(RELEASE.version))
    .catch(() => false);

let isMakingWay = false;

async function openPage() {
  if (isMakingWay) {
    isMakingWay = false;
    return interlude(AWAIT_NEXT_VERSION);
  }
  if ((await missingFiles()).length === 0 || !(await hostHasAnotherVersion())) return obtain(PAGE);
  // A version that can no longer be completed steps aside, and the visit starts as a first one.
  await registration.unregister();
  return interlude("location.reload()");
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));

worker.addEventListener("fetch", (event) => {
  const file = event.request.method === "GET" && fileAt(event.request.url);
  if (file) event.respondWith(file === PAGE ? openPage() : obtain(file));
});

/** A page talks to the worker of the next version too, so these names must stay. @type {Record<string, () => Promise<unknown>>} */
const TASKS = {
  save,
  "can-take-over": canTakeOver,
  "take-over": takeOver,
  "make-way": async () => {
    isMakingWay = true;
  },
};

worker.addEventListener("message", (event) => {
  event.waitUntil(TASKS[event.data]?.().then((answer) => event.ports[0].postMessage(answer)));
});
