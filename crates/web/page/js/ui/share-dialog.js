// Hands out the game as a link, as moves, as a picture, or as a games file.

/** @import { App } from "../app.js" */
import { pathOf } from "../address.js";
import { ask } from "../engine.js";
import { download } from "../files.js";
import { begin } from "../match.js";
import { posOf, shown } from "../positions.js";
import { Refused } from "../refusals.js";
import { linkToRoom, linkToTournament } from "../rooms/links.js";
import { copyField } from "./copy.js";
import { byId } from "./dom.js";
import { FormDialog } from "./form.js";
import { Pictures } from "./pictures.js";

/** The whole match, or in the modes that leave it, the position on the board. @param {App} app */
async function matchToSave({ state, mode, match, transport }) {
  if (state.mode === "play") return transport.table;
  if (state.mode === "review") {
    const { session } = state.review ?? match.table;
    return ask("table", { session, venue: "screen", now: 0 });
  }
  const position = shown(mode.line());
  const players = Array(position.rules.seats).fill("human").join();
  const link = { rules: position.rules, pos: posOf(position), players, given: 0, paused: false };
  return (await begin({ link })).table;
}

/** A link on which the position stays to be seen, even if a computer is about to move. @param {App} app */
function linkToShare({ mode, match, settings }) {
  const link = mode.link();
  if (link.room) return linkToRoom(link.room, settings);
  if (link.tournament) return linkToTournament(link.tournament, settings);
  const paused = link.mode === "play" && match.table.thinking ? { paused: 1 } : null;
  link.extras = { ...link.extras, ...paused, game: false };
  return location.origin + pathOf(link, settings);
}

/** @param {App} app */
export function setUpSharing(app) {
  const dialog = new FormDialog("share");
  const pictures = new Pictures(dialog);

  byId("show-share").addEventListener("click", () =>
    app.run(async () => {
      dialog.input("link").value = linkToShare(app);
      const board = app.state.mode === "play" ? app.transport.table?.board : undefined;
      dialog.input("moves").value = (board ?? (await ask("view", shown(app.mode.line())))).notation;
      await pictures.prepare(app);
      byId("copied").replaceChildren();
      dialog.show();
    }),
  );

  for (const copy of dialog.form.querySelectorAll(".copy button")) {
    copy.addEventListener("click", async () => {
      const field = dialog.form.elements.namedItem(copy.getAttribute("value") ?? "");
      byId("copied").textContent = await copyField(/** @type {HTMLInputElement} */ (field));
    });
  }

  dialog.onSubmit(async () => {
    const match = await matchToSave(app);
    if (!match || (match.gameIndex === 0 && !match.begun && match.moves.length === 0))
      throw new Refused("there is no move to save yet.");
    await download([match]);
    return true;
  });
}
