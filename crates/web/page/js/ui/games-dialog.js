// The library: every match that was played, to open, review, export or delete.

/** @import { App } from "../app.js" */
import { ask, Refusal } from "../engine.js";
import { download, sourceOf } from "../files.js";
import { adopt, discard, everything, keep, onLibraryChange } from "../library.js";
import { openEntry, reviewEntry } from "../links.js";
import { counted, sentences } from "../words.js";
import { button, byId, html } from "./dom.js";
import { FormDialog } from "./form.js";
import { GameList } from "./game-list.js";

/** @param {App} app */
export function setUpGames(app) {
  const dialog = new FormDialog("games");
  const list = new GameList(byId("library"), app.settings);
  /** What was deleted while the dialog has been open. @type {Entry[]} */
  const deleted = [];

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
    const undo = deleted.length > 0 ? button("Undo", () => manage(undelete)) : "";
    byId("library-news").replaceChildren(html("span", {}, text), undo);
    if (undo) undo.focus();
  }

  /** @param {Entry} entry */
  async function remove(entry) {
    deleted.push((await discard(entry.id)) ?? entry);
    say(`${entry.summary.names.join(" – ")} was deleted.`);
  }

  async function undelete() {
    await keep(deleted.splice(-1));
    say(deleted.length > 0 ? `It is back. ${deleted.length} more can be put back.` : "It is back.");
  }

  /** @param {File} file */
  async function bringIn(file) {
    const source = await sourceOf(file, app.match.table.view.rules);
    const { notes } = await ask("list", { source });
    const matches = await ask("take", { source, index: null });
    const { added } = await adopt(matches);
    const known = matches.length - added;
    const remark = known > 0 ? [`${known} ${known === 1 ? "was" : "were"} here already`] : [];
    say(sentences([`${added} imported`, ...remark, ...notes]));
  }

  async function exportAll() {
    const entries = await everything();
    if (entries.length === 0) throw new Refusal("there is no game to export yet.");
    await download(entries.reverse());
    const games = entries.reduce((sum, { summary }) => sum + summary.games.length, 0);
    say(`${counted(games, "game")} exported.`);
  }

  /** @type {(entry: Entry) => import("./game-list.js").Row} */
  const rowOf = (entry) => ({
    summary: entry.summary,
    id: entry.id,
    open: (game) => leaveFor(() => openEntry(app, entry, game)),
    buttons: () => [
      button("Review", () => leaveFor(() => reviewEntry(app, entry, Infinity))),
      button("Export", () => manage(() => download([entry]))),
      button("Delete", () => manage(() => remove(entry))),
    ],
  });

  /** @param {boolean} keepFilter */
  async function refresh(keepFilter) {
    const entries = await everything();
    byId("library-empty").hidden = entries.length > 0;
    byId("library").hidden = entries.length === 0;
    list.show(entries.map(rowOf), keepFilter);
  }

  byId("show-games").addEventListener("click", () =>
    app.run(async () => {
      say(deleted.length > 0 ? "What you deleted can still be put back." : "");
      await refresh(false);
      dialog.show();
    }),
  );
  byId("export-games").addEventListener("click", () => manage(exportAll));
  byId("import-games").addEventListener("click", () => dialog.input("file").click());
  dialog.onFile("file", (file) => manage(() => bringIn(file)));
  dialog.onSubmit(async () => false);
  onLibraryChange(() => dialog.dialog.open && refresh(true));
}
