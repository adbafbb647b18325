// What the page opens with: this tab's state after a reload, else a link, over the last match.

/** @import { App } from "./app.js" */
import { namesGame } from "./address.js";
import { STATE_VERSION } from "./app.js";
import { playedHere } from "./library.js";
import { followLink } from "./links.js";
import { begin } from "./match.js";
import { migrateStorage, migrateTab } from "./migration.js";
import { applyLinkedTheme } from "./preferences.js";
import { Refused } from "./refusals.js";
import { isUnfinished } from "./results.js";
import { followPersonLink, followServerLink } from "./rooms/arrival.js";
import { personIn, roomIn, seatIn } from "./rooms/links.js";
import { holdSeat, migrateSeats } from "./rooms/seats.js";
import { OPENED_PATH } from "./root.js";
import { DISMISS, notify } from "./ui/notice.js";
import { messageOf, sentences } from "./words.js";

/** For what may be left undone when the engine refuses it. @param {unknown} error */
function unlessRefused(error) {
  if (!(error instanceof Refused)) throw error;
}

/** A setup as a text that does not depend on the order of its fields. @type {(setup: Setup) => string} */
const signatureOf = ({
  rules: { columns, rows, connect },
  players,
  starter,
  bestOf,
  clock,
  swap,
}) =>
  JSON.stringify([
    columns,
    rows,
    connect,
    starter,
    bestOf,
    clock,
    swap,
    players.map(({ id, name }) => [id, name]),
  ]);

/**
 * Puts the last unfinished game on the board, or else a new one like the last. A match from a server
 * that was started for other players or rules is handed back instead.
 * @param {App} app
 */
async function openLastMatch({ match, settings }) {
  // A game between programs that was only taken from a file is nobody's to come back to.
  const played = (await playedHere()).filter(
    ({ summary, origin }) => summary.hasPerson || origin !== null,
  );
  /** @type {(entry: Entry) => boolean} */
  const fits = ({ origin }) =>
    origin === null || signatureOf(JSON.parse(origin)) === signatureOf(settings.setup);
  const [last] = played;
  if (!last) return null;
  if (!fits(last)) return isUnfinished(last.summary) ? last : null;
  const open = played.find(
    (entry) => fits(entry) && entry.summary.hasPerson && isUnfinished(entry.summary),
  );
  const fresh = match.draftOf(match.table);
  await match.open(open ?? last);
  if (open || isUnfinished(last.summary)) return null;
  const again = await begin({ setup: match.table.setup }).catch(unlessRefused);
  await match.open(again ? match.draftOf(again.table) : fresh);
  return null;
}

/** Says whether this tab had a state of its own. @param {App} app */
async function restoreTab(app) {
  const kept = history.state;
  if (kept?.query !== location.search) return false;
  const fresh = app.state;
  try {
    if (kept.version === STATE_VERSION) app.state = kept.state;
    else app.state = { ...fresh, ...(await migrateTab(kept.state)) };
    // Rooms once had a mode of their own.
    if (kept.state.mode === "room") app.state.mode = "play";
    await app.match.open(app.state.entry);
    await app.draw();
    return true;
  } catch (error) {
    app.state = fresh;
    unlessRefused(error);
    return false;
  }
}

/** @type {(app: App, hash: string) => Promise<void>} */
async function followPerson(app, hash) {
  const token = app.settings.rooms && personIn(hash);
  if (token) await followPersonLink(app, token).catch((error) => notify(messageOf(error), DISMISS));
}

/** @type {(app: App, path: string) => Promise<void>} */
async function startRooms(app, path) {
  await migrateSeats();
  const [room, seat] = [roomIn(path), seatIn(location.hash)];
  if (room && seat) holdSeat(room, seat);
  app.person.start();
  // The link of a seat or a person may differ from the page's address only in its fragment.
  addEventListener(
    "hashchange",
    () => (seatIn(location.hash) || personIn(location.hash)) && location.reload(),
  );
}

/** @param {App} app */
export async function resume(app) {
  const query = new URLSearchParams(location.search);
  const notes = applyLinkedTheme(query.get("theme"));
  await migrateStorage().catch(unlessRefused);
  const { hash } = location;
  if (app.settings.rooms) await startRooms(app, OPENED_PATH);
  if (await restoreTab(app)) return followPerson(app, hash);
  const setAside = await openLastMatch(app).catch(unlessRefused);
  if (await followServerLink(app, OPENED_PATH)) return;
  const mine = structuredClone(app.state);
  try {
    await followLink(app, query, app.settings.setup.rules, notes);
    if (setAside && !namesGame(query)) app.offerBack(setAside, notes);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    [app.state, app.brokenLink] = [mine, location.search];
    await app.match.open(mine.entry);
    await app.draw();
    notify(sentences([`this link cannot be opened: ${error.message}`]), DISMISS);
  }
  await followPerson(app, hash);
}
