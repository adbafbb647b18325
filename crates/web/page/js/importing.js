// Brings a file's matches into the library, without doubling any that is there in another state.

import { ask } from "./engine.js";
import { BATCH } from "./files.js";
import { announceChange, discard, draft, everything, keep } from "./library.js";

/** What a match keeps, however it goes on. @type {(summary: MatchSummary) => string} */
const lineageOf = ({ started, rules, names }) =>
  JSON.stringify([started, rules.columns, rules.rows, rules.connect, rules.seats, names]);

/** @type {(summary: MatchSummary) => string} */
const contentOf = (summary) =>
  lineageOf(summary) +
  JSON.stringify(
    summary.games.map(({ pos, seating, result, variations }) => [pos, seating, result, variations]),
  );

/**
 * For each match, the entries that may be it, and how they stand to it.
 * @type {(matches: Taken[], library: Entry[]) => Promise<{ entry: Entry, includes: boolean, isIncluded: boolean }[][]>}
 */
async function relatives(matches, library) {
  // Without a date, only a match that was played on here can have changed since its file.
  const dated = library.filter(({ summary, played }) => summary.started !== null || played);
  const byLineage = Map.groupBy(dated, ({ summary }) => lineageOf(summary));
  const pairs = matches.flatMap((match, index) =>
    ((match.played && byLineage.get(lineageOf(match.summary))) || []).map((entry) => ({
      entry,
      match,
      index,
    })),
  );
  /** @type {Awaited<ReturnType<relatives>>} */
  const found = matches.map(() => []);
  for (let start = 0; start < pairs.length; start += BATCH) {
    const batch = pairs.slice(start, start + BATCH);
    const answers = await ask("compare", {
      pairs: batch.map(({ entry, match }) => [entry.session, match.session]),
    });
    for (const [place, [includes, isIncluded]] of answers.entries())
      found[batch[place].index].push({ entry: batch[place].entry, includes, isIncluded });
  }
  return found;
}

/** The entries that came from a file, and hold nothing that `match` lacks. @param {Taken} match */
export async function importedCopiesOf(match) {
  const imported = (await everything()).filter(
    ({ played, player }) => !played && player === undefined,
  );
  const [related] = await relatives([match], imported);
  return related.filter(({ isIncluded }) => isIncluded).map(({ entry }) => entry);
}

/** Whether no game that has ended in `earlier` has another end in `later`. @type {(earlier: MatchSummary, later: MatchSummary) => boolean} */
const keepsResults = (earlier, later) =>
  earlier.games.every(({ pos, result }, index) => !result || later.games[index]?.pos === pos);

/**
 * Gives the entry of each match, the entries that are new, those that a later state replaced, and all
 * that were written.
 * @type {(matches: Taken[]) => Promise<Record<"entries" | "added" | "replaced" | "changed", Entry[]>>}
 */
export async function adopt(matches) {
  const library = await everything();
  const same = new Map(library.map((entry) => [contentOf(entry.summary), entry]));
  const unknown = matches.filter(({ summary }) => !same.has(contentOf(summary)));
  const kin = await relatives(unknown, library);
  const kinOf = new Map(unknown.map((match, index) => [match, kin[index]]));
  const batch = draft(matches[0], null);
  /** @type {[Entry[], Entry[], Entry[]]} */
  const [added, replaced, changed] = [[], [], []];

  const entries = matches.map((match, index) => {
    const [{ session, summary }, related] = [match, kinOf.get(match) ?? []];
    const known = same.get(contentOf(summary)) ?? related.find(({ includes }) => includes)?.entry;
    if (known) return known;
    const earlier = related.find(
      ({ entry, isIncluded }) =>
        isIncluded &&
        !replaced.includes(entry) &&
        (entry.player === undefined || keepsResults(entry.summary, summary)),
    )?.entry;
    // Ids in order keep the games of a file in order.
    const place = earlier ?? { ...batch, id: `${batch.id}-${String(index).padStart(5, "0")}` };
    const entry = {
      ...place,
      session,
      summary,
      changed: batch.changed,
      revision: place.revision + 1,
    };
    if (earlier) replaced.push(earlier);
    else added.push(entry);
    changed.push(entry);
    return entry;
  });
  await keep(changed);
  if (replaced.length > 0) announceChange();
  return { entries, added, replaced, changed };
}

/**
 * Takes an import back. A match that has been played on since then stays.
 * @type {(adopted: Awaited<ReturnType<adopt>>) => Promise<void>}
 */
export async function disown({ added, replaced, changed }) {
  const written = new Map(changed.map(({ id, session }) => [id, session]));
  const untouched = (await everything()).filter(({ id, session }) => written.get(id) === session);
  const revisions = new Map(untouched.map(({ id, revision }) => [id, revision]));
  await discard(added.map(({ id }) => id).filter((id) => revisions.has(id)));
  await keep(
    replaced.flatMap((entry) => {
      const revision = revisions.get(entry.id);
      return revision === undefined ? [] : { ...entry, revision: revision + 1 };
    }),
  );
  announceChange();
}
