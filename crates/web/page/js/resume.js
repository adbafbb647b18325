// What the page opens with: this tab's state after a reload, else a link, over the last match.

/** @import { App } from "./app.js" */
import { namesGame } from "./address.js";
import { STATE_VERSION } from "./app.js";
import { Refusal } from "./engine.js";
import { lastPlayed } from "./library.js";
import { followLink } from "./links.js";
import { begin } from "./match.js";
import { migrateStorage, migrateTab } from "./migration.js";
import { applyLinkedTheme } from "./preferences.js";
import { adoptSeat } from "./rooms/seats.js";
import { roomOfAddress } from "./root.js";
import { DISMISS, notify } from "./ui/notice.js";
import { sentences } from "./words.js";

/** For what may be left undone when the engine refuses it. @param {unknown} error */
function unlessRefused(error) {
  if (!(error instanceof Refusal)) throw error;
}

/**
 * Puts the last match on the board, or after a finished one a new one like it. A match from a
 * server that was started for other players or rules is handed back instead.
 * @param {App} app
 */
async function openLastMatch({ match, settings }) {
  const last = await lastPlayed();
  if (!last) return null;
  if (last.origin !== null && last.origin !== JSON.stringify(settings.setup))
    return last.summary.over ? null : last;
  const fresh = match.draftOf(match.table);
  await match.open(last);
  if (!last.summary.over) return null;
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
    await app.match.open(app.state.entry);
    await app.draw();
    return true;
  } catch (error) {
    app.state = fresh;
    unlessRefused(error);
    return false;
  }
}

/** @param {App} app */
export async function resume(app) {
  const query = new URLSearchParams(location.search);
  const notes = applyLinkedTheme(query.get("theme"));
  await migrateStorage().catch(unlessRefused);
  const room = roomOfAddress();
  if (room) adoptSeat(room, location.hash);
  // A seat's link, opened in the room itself, changes only the fragment.
  addEventListener("hashchange", () => location.hash.startsWith("#seat=") && location.reload());
  if (await restoreTab(app)) return;
  const setAside = await openLastMatch(app).catch(unlessRefused);
  if (room) return app.modes.room.open(room);
  const mine = structuredClone(app.state);
  try {
    await followLink(app, query, app.settings.setup.rules, notes);
    if (setAside && !namesGame(query)) app.offerBack(setAside, notes);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    [app.state, app.brokenLink] = [mine, location.search];
    await app.match.open(mine.entry);
    await app.draw();
    notify(sentences([`this link cannot be opened: ${error.message}`]), DISMISS);
  }
}
