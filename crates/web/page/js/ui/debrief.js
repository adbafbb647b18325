// The cards that say how a game has ended.

/** @import { App } from "../app.js" */
import { Study, subjectOf } from "../study.js";
import { byId } from "./dom.js";

/**
 * A traceback needs its lines, and to stay where it can be copied.
 * @type {(table: Table, last: { session: string, name: string, cause: string }) => void}
 */
export function drawFailure({ session, result, cause, summary }, last) {
  const hasForfeit = cause && result?.end !== "timeout";
  const failure = hasForfeit ? { session, name: summary.names[result?.quitter ?? 0], cause } : last;
  byId("failure").hidden = failure.session !== session;
  byId("failure-title").textContent = `${failure.name} could not move`;
  if (byId("failure-text").textContent !== failure.cause)
    byId("failure-text").textContent = failure.cause;
}

/**
 * How a finished game of two was won, once the coach has been through it.
 * @type {(app: App, table: Table, foreign: boolean, rating: string) => void}
 */
export function drawDebrief(
  app,
  { result, atEnd, board, summary, inRoom, gameIndex, session },
  foreign,
  rating,
) {
  // A room's game is told only on request, since a shared server would search for every player.
  const isTold = result && atEnd && !inRoom && board.rules.seats === 2 && board.discs.length > 0;
  byId("debrief").hidden = !isTold || !summary.hasPerson;
  byId("debrief-rating").textContent = rating && `Your rating is ${rating}.`;
  if (byId("debrief").hidden) return;
  const subject = { ...subjectOf({ session, summary }, gameIndex), foreign };
  byId("debrief-text").textContent = "Working out the story…";
  app.search(async (signal) => {
    const story = await (await Study.of(subject)).finish(signal);
    signal.throwIfAborted();
    byId("debrief-text").textContent = story.summary;
  });
}
