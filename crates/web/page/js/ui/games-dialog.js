// The library: every match that was played, to open, review, export or delete.

/** @import { App } from "../app.js" */
import { ask } from "../engine.js";
import { download, sourceOf } from "../files.js";
import { adopt, disown } from "../importing.js";
import { discard, everything, keep, onLibraryChange } from "../library.js";
import { openEntry, reviewEntry } from "../links.js";
import { Refused } from "../refusals.js";
import { gamesIn } from "../results.js";
import { counted, sentences } from "../words.js";
import { button, byId, expect, html } from "./dom.js";
import { FormDialog } from "./form.js";
import { GameList } from "./game-list.js";
import { setUpPersistence, showPersistence } from "./persistence-note.js";

/** @param {App} app */
export function setUpGames(app) {
  const dialog = new FormDialog("games");
  const list = new GameList(byId("library"), app.settings);
  /** The deletions and imports of this visit, each with what takes it back. @type {(() => Promise<string>)[]} */
  const undoings = [];
  /** The ids of the matches that are ticked. @type {Set<string>} */
  const selected = new Set();

  /** Runs `work` with the dialog open, and then shows the library again. @param {() => Promise<unknown>} work */
  const manage = (work) =>
    dialog.attempt(async () => {
      dialog.complain("");
      await work();
      await refresh(true);
      return false;
    });

  /** @param {Task} task */
  const leaveFor = (task) => dialog.attempt(() => app.attempt(task).then(() => true));

  /** @param {string} text */
  function say(text) {
    const undo = undoings.length > 0 ? button("Undo", () => manage(undoLast)) : "";
    byId("library-news").replaceChildren(html("span", {}, text), undo);
    if (undo) undo.focus();
  }

  async function undoLast() {
    const done = (await undoings.at(-1)?.()) ?? "";
    undoings.pop();
    say(undoings.length > 0 ? `${done} ${undoings.length} more can be undone.` : done);
  }

  /** @param {string[]} ids */
  async function remove(ids) {
    const gone = await discard(ids);
    const isOne = gone.length === 1;
    undoings.push(() => keep(gone).then(() => (isOne ? "It is back." : "They are back.")));
    for (const id of ids) selected.delete(id);
    say(
      isOne
        ? `${gone[0].summary.names.join(" – ")} was deleted.`
        : `${counted(gamesIn(gone), "game")} were deleted.`,
    );
  }

  /** @param {File} file */
  async function bringIn(file) {
    const source = await sourceOf(file, app.match.table.board.rules);
    const { notes } = await ask("list", { source });
    const matches = await ask("take", { source, index: null });
    const adopted = await adopt(matches);
    const [added, later] = [adopted.added.length, adopted.replaced.length];
    if (added + later > 0) undoings.push(() => disown(adopted).then(() => "The import is undone."));
    const known = matches.length - added - later;
    const remarks = [
      later > 0 && `${later} brought up to date`,
      known > 0 && `${known} ${known === 1 ? "was" : "were"} here already`,
    ];
    say(
      sentences([`${added} imported`, ...remarks.filter((remark) => remark !== false), ...notes]),
    );
  }

  /** The ticked matches, but for those that the filter hides. */
  const chosen = () => list.found.flatMap(({ id }) => (id && selected.has(id) ? id : []));

  function drawSelection() {
    const count = chosen().length;
    byId("delete-games").ariaDisabled = String(count === 0);
    byId("select-games").textContent =
      count > 0 && count === list.found.length ? "Select none" : "Select all";
  }

  /** @param {Entry} entry */
  function tickBox({ id, summary }) {
    const box = expect(
      html("input", { type: "checkbox", "aria-label": `Select ${summary.names.join(" – ")}` }),
      HTMLInputElement,
    );
    box.checked = selected.has(id);
    box.addEventListener("change", () => {
      if (box.checked) selected.add(id);
      else selected.delete(id);
      drawSelection();
    });
    return html("label", { class: "check" }, box);
  }

  async function exportAll() {
    const entries = await everything();
    if (entries.length === 0) throw new Refused("there is no game to export yet.");
    await download(entries.reverse());
    say(`${counted(gamesIn(entries), "game")} exported.`);
  }

  /** @type {(entry: Entry) => import("./game-list.js").Row} */
  const rowOf = (entry) => ({
    summary: entry.summary,
    // The id of a room's game would give the room away to anybody who is sent the link.
    ...(entry.player === undefined && { id: entry.id }),
    open: (game) => leaveFor(() => openEntry(app, entry, game)),
    buttons: () => [
      button("Review", () => leaveFor(() => reviewEntry(app, entry, Infinity))),
      button("Export", () => manage(() => download([entry]))),
      button("Delete", () => manage(() => remove([entry.id]))),
      tickBox(entry),
    ],
  });

  /** @param {boolean} keepFilter */
  async function refresh(keepFilter) {
    const entries = await everything();
    byId("library-empty").hidden = entries.length > 0;
    byId("library").hidden = entries.length === 0;
    list.show(entries.map(rowOf), keepFilter);
    drawSelection();
    await showPersistence(entries.length > 0);
  }

  byId("show-games").addEventListener("click", () =>
    app.run(async () => {
      say(undoings.length > 0 ? "Your last deletion or import can still be undone." : "");
      selected.clear();
      await refresh(false);
      dialog.show();
    }),
  );
  byId("export-games").addEventListener("click", () => manage(exportAll));
  byId("library").addEventListener("input", drawSelection);
  byId("select-games").addEventListener("click", () => {
    const ids = chosen().length < list.found.length ? list.found.flatMap(({ id }) => id ?? []) : [];
    selected.clear();
    for (const id of ids) selected.add(id);
    list.redraw();
    drawSelection();
  });
  byId("delete-games").addEventListener(
    "click",
    () => chosen().length > 0 && manage(() => remove(chosen())),
  );
  byId("import-games").addEventListener("click", () => dialog.input("file").click());
  dialog.onFile("file", (file) => manage(() => bringIn(file)));
  setUpPersistence();
  dialog.onSubmit(async () => false);
  onLibraryChange(() => dialog.dialog.open && refresh(true));
}
