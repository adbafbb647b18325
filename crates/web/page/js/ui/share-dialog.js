// Hands out the game as a link, as moves, or as a games file.

/** @import { App } from "../app.js" */
import { pathOf } from "../address.js";
import { ask, Refusal } from "../engine.js";
import { download } from "../files.js";
import { begin } from "../match.js";
import { posOf, shown } from "../positions.js";
import { linkTo } from "../rooms/seats.js";
import { copyField } from "./copy.js";
import { byId } from "./dom.js";
import { FormDialog } from "./form.js";

/** The whole match, or in the modes that leave it, the position on the board. @param {App} app */
async function matchToSave({ state, mode, match }) {
  if (state.mode === "play") return match.table;
  if (state.mode === "review")
    return { ...match.table, session: (state.review ?? match.table).session };
  const position = shown(mode.line());
  const players = Array(position.rules.seats).fill("human").join();
  const link = { rules: position.rules, pos: posOf(position), players, given: 0, paused: false };
  return (await begin({ link })).table;
}

/** A link on which the position stays to be seen, even if a computer is about to move. @param {App} app */
function linkToShare({ mode, match, settings }) {
  const link = mode.link();
  if (link.room) return linkTo(link.room, settings);
  if (link.mode === "play" && match.table.thinking) link.extras = { paused: 1 };
  return location.origin + pathOf(link, settings);
}

/** @param {App} app */
export function setUpSharing(app) {
  const dialog = new FormDialog("share");

  byId("show-share").addEventListener("click", () =>
    app.run(async () => {
      dialog.input("link").value = linkToShare(app);
      dialog.input("moves").value = (await ask("view", shown(app.mode.line()))).notation;
      byId("copied").replaceChildren();
      dialog.show();
    }),
  );

  for (const copy of dialog.form.querySelectorAll(".copy button")) {
    copy.addEventListener("click", async () => {
      const field = dialog.input(copy.getAttribute("value") ?? "");
      byId("copied").textContent = await copyField(field);
    });
  }

  dialog.onSubmit(async () => {
    const match = await matchToSave(app);
    if (match.summary.games[0].length === 0 && app.mode.line().moves.length === 0)
      throw new Refusal("there is no move to save yet.");
    await download([match]);
    return true;
  });
}
