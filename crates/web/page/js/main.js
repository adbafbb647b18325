import { modesOf } from "./address.js";
import { App } from "./app.js";
import { ask } from "./engine.js";
import { begin } from "./match.js";
import { showPreferences } from "./preferences.js";
import { resume } from "./resume.js";
import { wallIn } from "./rooms/links.js";
import { OPENED_PATH } from "./root.js";
import { button, byId, isEnabled } from "./ui/dom.js";
import { setUpGames } from "./ui/games-dialog.js";
import { listenToKeys } from "./ui/keyboard.js";
import { dismiss } from "./ui/notice.js";
import { setUpOpening } from "./ui/open-dialog.js";
import { setUpPreferences } from "./ui/preferences-dialog.js";
import { ignoreRepeats } from "./ui/repeats.js";
import { setUpSharing } from "./ui/share-dialog.js";
import { messageOf } from "./words.js";

/** @param {App} app */
function listenToButtons(app) {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    const mode = modesOf(app.settings).find((name) => name === button?.dataset.mode);
    const action = button?.dataset.action;
    if (!button || !(mode || action)) return;
    app.run(async () => {
      // Asked only now, since an earlier click may have changed what can be done.
      if (!isEnabled(button) || !button.isConnected || button.closest("[hidden]")) return;
      dismiss();
      if (mode) await app.enter(mode);
      else if (action) await app.mode.actions[action]?.(button);
    });
  });
}

/** @param {Settings} settings */
async function startApp(settings) {
  const app = new App(settings, (await begin({ setup: settings.setup })).table);
  const resumed = app.attempt(() => resume(app));
  listenToButtons(app);
  listenToKeys(app);
  setUpGames(app);
  setUpOpening(app);
  setUpSharing(app);
  setUpPreferences(app);
  await resumed;
  return app;
}

/** The running app, for the static site to build on. @type {App | undefined} */
export let app;

showPreferences();
ignoreRepeats();
try {
  const settings = await ask("settings", {});
  const projected = settings.rooms && wallIn(OPENED_PATH);
  if (projected) (await import("./wall/wall.js")).showWall(projected, settings);
  else app = await startApp(settings);
} catch (error) {
  // The address is untouched, so another try opens the same link.
  byId("status").textContent = "The game could not start";
  byId("caption").textContent = messageOf(error);
  byId("board").after(button("Try again", () => location.reload(), { class: "primary restart" }));
}
