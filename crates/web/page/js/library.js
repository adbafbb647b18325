// Every match that was played or imported, in the browser's database.
//
// Each match is a record of its own, and a write names the revision that it builds on, so no tab
// can overwrite another's work. What cannot be stored is held in memory for this visit.

import { complainOfStorage } from "./storage.js";

const STORE = "matches";
const changes = new BroadcastChannel("connect4.library");
/** @type {Map<string, Entry>} */
const unstored = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const answerOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const request = indexedDB.open("connect4", 1);
  request.onupgradeneeded = () =>
    request.result.createObjectStore(STORE, { keyPath: "id" }).createIndex("played", "played");
  const connection = await answerOf(request);
  connection.onclose = connection.onversionchange = () => {
    connection.close();
    database = undefined;
  };
  return connection;
}

/**
 * Runs `work` in one transaction, and gives its result once that is complete.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  database ??= connect();
  const transaction = (await database).transaction(STORE, mode);
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [result] = await Promise.all([work(transaction.objectStore(STORE)), done]);
  return result;
}

/** @type {(id: string) => Promise<Entry | undefined>} */
export async function find(id) {
  if (unstored.has(id)) return unstored.get(id);
  return transact("readonly", (store) => answerOf(store.get(id))).catch(() => undefined);
}

/** The newest first. @type {() => Promise<Entry[]>} */
export async function everything() {
  /** @type {Entry[]} */
  const stored = await transact("readonly", (store) => answerOf(store.getAll())).catch(() => []);
  const entries = [...stored.filter(({ id }) => !unstored.has(id)), ...unstored.values()];
  /** @type {(entry: Entry) => number} */
  const date = ({ played, summary, changed }) => played ?? summary.started ?? changed;
  return entries.sort((a, b) => date(b) - date(a) || a.id.localeCompare(b.id));
}

/** The match in which somebody acted last. @type {() => Promise<Entry | undefined>} */
export async function lastPlayed() {
  const cursor = (/** @type {IDBObjectStore} */ store) =>
    answerOf(store.index("played").openCursor(null, "prev"));
  return transact("readonly", async (store) => (await cursor(store))?.value).catch(() => undefined);
}

/**
 * Stores each entry, unless the library has that revision of it or a later one.
 * @param {Entry[]} entries
 * @returns {Promise<"stored" | "outdated" | "unstored">}
 */
export async function keep(entries) {
  try {
    const written = await transact("readwrite", (store) =>
      Promise.all(
        entries.map(async (entry) => {
          const known = await answerOf(store.get(entry.id));
          return !(known?.revision >= entry.revision) && Boolean(store.put(entry));
        }),
      ),
    );
    for (const { id } of entries) unstored.delete(id);
    changes.postMessage(null);
    return written.every(Boolean) ? "stored" : "outdated";
  } catch {
    for (const entry of entries) unstored.set(entry.id, entry);
    complainOfStorage();
    return "unstored";
  }
}

/** Deletes a match, and gives its latest state, so that it can be put back. @param {string} id */
export async function discard(id) {
  const entry = await find(id);
  const wasUnstored = unstored.delete(id);
  await transact("readwrite", (store) => answerOf(store.delete(id))).catch((error) => {
    if (!wasUnstored) throw error;
  });
  changes.postMessage(null);
  return entry;
}

/** @param {() => void} listener Told when another tab has changed the library. */
export const onLibraryChange = (listener) => changes.addEventListener("message", listener);

/**
 * An entry that is not in the library yet.
 * @type {(match: { session: string, summary: MatchSummary }, origin: string | null) => Entry}
 */
export const draft = ({ session, summary }, origin) => ({
  version: 1,
  id: crypto.getRandomValues(new BigUint64Array(1))[0].toString(36),
  revision: 0,
  changed: Date.now(),
  origin,
  session,
  summary,
});

/**
 * Adds the matches that the library lacks, and gives the entry of each.
 * @type {(matches: Taken[]) => Promise<{ entries: Entry[], added: number }>}
 */
export async function adopt(matches) {
  // A summary has the date, the players and every game's moves, and so tells matches apart.
  const known = new Map(
    (await everything()).map((entry) => [JSON.stringify(entry.summary), entry]),
  );
  const batch = draft(matches[0], null);
  const entries = matches.map((match, index) => {
    // Ids in order keep the games of a file in order.
    const id = `${batch.id}-${String(index).padStart(5, "0")}`;
    const { session, summary } = match;
    return known.get(JSON.stringify(summary)) ?? { ...batch, id, session, summary, revision: 1 };
  });
  const added = entries.filter(({ id }) => id.startsWith(batch.id));
  await keep(added);
  return { entries, added: added.length };
}
