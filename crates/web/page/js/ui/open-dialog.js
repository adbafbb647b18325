// Opens games that are typed, picked, pasted or dropped on the page.

/** @import { App } from "../app.js" */
import { pastedQuery, STANDARD } from "../address.js";
import { ask } from "../engine.js";
import { sourceOf } from "../files.js";
import { adopt } from "../importing.js";
import { draft } from "../library.js";
import { followLink, openEntry } from "../links.js";
import { followServerLink } from "../rooms/arrival.js";
import { roomIn, tournamentIn } from "../rooms/links.js";
import { sentences } from "../words.js";
import { byId, expect, takesText } from "./dom.js";
import { FormDialog } from "./form.js";
import { GameList } from "./game-list.js";

/** A longer text is not put into the field, which would take the browser long to lay out. */
const LONGEST_SHOWN = 20_000;

/** @param {App} app */
export function setUpOpening(app) {
  const dialog = new FormDialog("open");
  const field = expect(dialog.form.elements.namedItem("text"), HTMLTextAreaElement);
  const choice = byId("game-choice");
  const list = new GameList(byId("game-choices"), app.settings);
  /** What was picked or pasted past the field. @type {Blob | null} */
  let content = null;

  /** @type {(source: Source, index: number, game: number, notes: string[]) => Promise<boolean>} */
  async function take(source, index, game, notes) {
    const [match] = await ask("take", { source, index });
    const entry = match.played ? (await adopt([match])).entries[0] : draft(match, null);
    const all = match.note ? [match.note, ...notes] : notes;
    await app.attempt(() => openEntry(app, entry, game, all));
    return true;
  }

  /** Says whether a game is open, and not a list to pick one from. */
  async function open() {
    if (!content && field.value.trim() === "")
      throw new Error("Type or paste a game, or pick a file.");
    const link = !content && app.settings.rooms && /^\S+$/.exec(field.value.trim())?.[0];
    if (link && (roomIn(link) || tournamentIn(link)))
      return app.attempt(() => followServerLink(app, link)).then(() => true);
    const query = content ? null : pastedQuery(field.value);
    if (query) return app.attempt(() => followLink(app, query, STANDARD)).then(() => true);

    const { rules } = app.mode.line();
    const blob = content ?? new Blob([field.value]);
    const source = await sourceOf(blob, rules, dialog.input("zeroBased").checked);
    const { matches, notes } = await ask("list", { source });
    if (matches.length === 1) return take(source, 0, Infinity, notes);
    list.show(
      matches.map(({ index, number, summary }) => ({
        summary,
        label: `Game ${number}`,
        open: (game) => dialog.attempt(() => take(source, index, game, [])),
      })),
    );
    byId("open-notes").textContent = sentences(notes);
    choice.hidden = false;
    dialog.show();
    choice.querySelector("input")?.focus();
    choice.scrollIntoView();
    return false;
  }

  /** @param {string | File} source */
  function receive(source) {
    const fits = typeof source === "string" && source.length <= LONGEST_SHOWN;
    field.value = fits ? source : "";
    content = fits ? null : source instanceof File ? source : new Blob([source]);
    choice.hidden = true;
    dialog.attempt(open);
  }

  function reset() {
    dialog.form.reset();
    content = null;
    choice.hidden = true;
    list.show([]);
  }

  /** @type {(event: Event, data: DataTransfer | null) => void} */
  function intercept(event, data) {
    const text = data?.getData("text") ?? "";
    const isTooLong = event.target === field && text.length > LONGEST_SHOWN;
    const isForPage = !document.querySelector("dialog[open]") && !takesText(event.target);
    const source = data?.files[0] ?? (isForPage || isTooLong ? text : "");
    if (!source) return;
    event.preventDefault();
    if (!dialog.dialog.open) {
      document.querySelector("dialog[open]")?.closest("dialog")?.close();
      reset();
    }
    receive(source);
  }

  dialog.onSubmit(open);
  dialog.onFile("file", receive);
  byId("show-open").addEventListener("click", () => {
    reset();
    dialog.show();
  });
  field.addEventListener("input", () => {
    content = null;
    choice.hidden = true;
  });
  document.addEventListener("paste", (event) => intercept(event, event.clipboardData));
  document.addEventListener("drop", (event) => intercept(event, event.dataTransfer));
  document.addEventListener("dragover", (event) => event.preventDefault());
}
