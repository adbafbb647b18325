// Every match that was played or imported, in the browser's database.
//
// Each match is a record of its own, and a write names the revision that it builds on, so no tab
// can overwrite another's work. What cannot be stored is held in memory for this visit.

import { askToPersistUnbidden } from "./persistence.js";
import { isUnfinished } from "./results.js";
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

/** Fills in what the summaries of earlier versions lack. @type {(entry: Entry) => Entry} */
export function upToDate(entry) {
  const { summary } = entry;
  if (summary.hasPerson !== undefined) return entry;
  const you = summary.names.includes("You") ? summary.names.indexOf("You") : null;
  const hasPerson = /(^|[,=])(human|assisted)(,|$)/.test(summary.games[0].players);
  const games = summary.games.map((game) => ({
    ...game,
    linkTerms: /** @type {Record<string, string>} */ (game.given ? { given: `${game.given}` } : {}),
  }));
  return { ...entry, summary: { ...summary, you, hasPerson, games } };
}

/** @type {(query: (store: IDBObjectStore) => IDBRequest<Entry[]>) => Promise<Entry[]>} */
const read = (query) =>
  transact("readonly", (store) => answerOf(query(store))).then(
    (entries) => entries.map(upToDate),
    () => [],
  );

/** @type {(id: string) => Promise<Entry | undefined>} */
export const find = async (id) => unstored.get(id) ?? (await read((store) => store.getAll(id)))[0];

/** The newest first. @type {() => Promise<Entry[]>} */
export async function everything() {
  const stored = await read((store) => store.getAll());
  const entries = [...stored.filter(({ id }) => !unstored.has(id)), ...unstored.values()];
  /** @type {(entry: Entry) => number} */
  const date = ({ played, summary, changed }) => played ?? summary.started ?? changed;
  return entries.sort((a, b) => date(b) - date(a) || a.id.localeCompare(b.id));
}

/** The matches in which somebody has acted here, the latest first. @type {() => Promise<Entry[]>} */
export const playedHere = async () =>
  (await read((store) => store.index("played").getAll())).reverse();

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
    // Not sooner, since a browser may put the question to a person who is in a game.
    if (entries.some(({ summary }) => !isUnfinished(summary))) askToPersistUnbidden();
    return written.every(Boolean) ? "stored" : "outdated";
  } catch {
    for (const entry of entries) unstored.set(entry.id, entry);
    complainOfStorage();
    return "unstored";
  }
}

/** Deletes matches, and gives their latest states, so that they can be put back. @param {string[]} ids */
export async function discard(ids) {
  const held = ids.flatMap((id) => unstored.get(id) ?? []);
  /** @type {(store: IDBObjectStore, id: string) => Promise<Entry[]>} */
  const takeOut = (store, id) => {
    const found = answerOf(store.getAll(id));
    store.delete(id);
    return found;
  };
  const stored = await transact("readwrite", (store) =>
    Promise.all(ids.map((id) => takeOut(store, id))),
  ).catch((error) => {
    if (held.length < ids.length) throw error;
    return [];
  });
  const gone = [...stored.flat().filter(({ id }) => !unstored.has(id)), ...held];
  for (const id of ids) unstored.delete(id);
  changes.postMessage(null);
  return gone;
}

/** @param {() => void} listener Told when the library has changed, unless this tab asked for that. */
export const onLibraryChange = (listener) => changes.addEventListener("message", listener);

/** Tells this tab of a change that it has made in the background. */
export const announceChange = () => changes.dispatchEvent(new Event("message"));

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
