// Brings the games that have ended in a person's rooms into the library, each once.

import { STANDARD } from "../address.js";
import { ask } from "../engine.js";
import { sourceOf } from "../files.js";
import { importedCopiesOf } from "../importing.js";
import { announceChange, discard, draft, find, keep } from "../library.js";
import { recall, remember } from "../storage.js";
import { endedGamesOf } from "./api.js";

/** By room, how many games the library has been given, so that a deleted one stays away. @type {() => Record<string, number>} */
const collected = () => recall("collected", {});

/** @type {(room: string) => string} */
export const entryIdOf = (room) => `room-${room}`;

/** @type {(room: string, games: number) => void} */
export const noteCollected = (room, games) =>
  remember("collected", { ...collected(), [room]: games });

/** @param {Api.Played} played */
export async function collect({ room, seat, games }) {
  const known = collected()[room] ?? 0;
  if (games <= known) return;
  const source = await sourceOf(await endedGamesOf(room), STANDARD);
  const [match] = await ask("take", { source, index: 0 });
  const ended = match?.summary.games ?? [];
  if (ended.length <= known) return;
  if (ended.some(({ length, result }) => length > 0 || result?.end !== "aborted")) {
    const [entry, old] = [draft(match, null), await find(entryIdOf(room))];
    // An earlier version let a room's entry be played on. Those moves stay, in an entry of their own.
    const playedOn = old?.played ? [{ ...old, id: entry.id, player: undefined }] : [];
    const revision = (old?.revision ?? 0) + 1;
    const kept = await keep([
      ...playedOn,
      { ...entry, id: entryIdOf(room), revision, player: seat - 1 },
    ]);
    if (kept !== "unstored") await discard((await importedCopiesOf(match)).map(({ id }) => id));
    announceChange();
    if (kept === "unstored") return;
  }
  noteCollected(room, ended.length);
}
