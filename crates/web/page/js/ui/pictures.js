// The part of the share dialog that hands out the board as it is shown: as emoji, or as a file.

/** @import { App } from "../app.js" */
/** @import { FormDialog } from "./form.js" */
import { ask } from "../engine.js";
import { handOver } from "../files.js";
import { byId, expect } from "./dom.js";

const MEDIA_TYPES = { png: "image/png", svg: "image/svg+xml", gif: "image/gif" };

/** A badge and a hint's question mark have no sign in a picture. @type {(mark: Mark) => Sign | undefined} */
function signOf({ kind, text }) {
  if (kind === "step") return { step: Number(text) };
  if (kind === "cell") return "win";
  if (kind === "frame") return "outline";
  return kind === "target" && text === "✓" ? "best" : undefined;
}

/** @returns {PictureMark[]} */
const marksOnBoard = () =>
  [...byId("board").querySelectorAll(".marks .slot")].flatMap((slot) => {
    const { classList, dataset, style } = expect(slot, HTMLElement);
    const [column, row] = ["--column", "--row"].map((name) => Number(style.getPropertyValue(name)));
    const cell = { column, row, seat: Number(dataset.seat) };
    const kind = /** @type {Mark["kind"]} */ (classList[1]);
    const sign = signOf({ ...cell, kind, text: dataset.text ?? "" });
    return sign ? [{ cell, sign }] : [];
  });

/** What the editor shows need not be a game. @type {(app: App) => Position | undefined} */
function positionOnBoard({ state, stage: { view } }) {
  if (!view || state.mode === "editor" || !byId("board").offsetParent) return undefined;
  return { rules: view.rules, moves: view.discs.map(({ column }) => column) };
}

export class Pictures {
  /** The board when the dialog opened, since a game may go on behind it. @type {Omit<Draw, "format"> | undefined} */
  #still;
  /** A review's GIF is the whole game, whichever move is shown. @type {Omit<Draw, "format"> | undefined} */
  #film;

  /** @param {FormDialog} dialog */
  constructor(dialog) {
    for (const format of /** @type {const} */ (["png", "svg", "gif"])) {
      const button = expect(dialog.form.querySelector(`[value="${format}"]`), HTMLButtonElement);
      button.addEventListener("click", () =>
        dialog.attempt(async () => {
          dialog.complain("");
          await this.#save(format);
          return false;
        }),
      );
    }
  }

  /** The emoji are fetched now, since some browsers let a click copy only at once. @param {App} app */
  async prepare(app) {
    const position = positionOnBoard(app);
    byId("share-pictures").hidden = !position;
    if (!position) return;
    this.#still = { position, marks: marksOnBoard() };
    const { rules, moves } = app.state.mode === "review" ? app.mode.line() : position;
    const isWhole = moves.join() === position.moves.join();
    this.#film = isWhole ? this.#still : { position: { rules, moves }, marks: [] };
    const field = expect(byId("share-emoji"), HTMLTextAreaElement);
    field.value = await ask("emoji", { position });
    field.rows = Math.min(rules.rows + 1, 8);
  }

  /** @param {Draw["format"]} format */
  async #save(format) {
    const subject = format === "gif" ? this.#film : this.#still;
    if (!subject) return;
    const text = atob(await ask("picture", { ...subject, format }));
    const bytes = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
    handOver(new Blob([bytes], { type: MEDIA_TYPES[format] }), format);
  }
}
