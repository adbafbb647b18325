// Asks before a tab is opened that would spoil a rated game or an open exercise.

/** @import { App } from "../app.js" */
import { noteHelp, spoiledBy } from "../aid.js";
import { notify } from "./notice.js";

/**
 * Runs `open` at once if `help` costs nothing, and else when the person has agreed.
 * @type {(app: App, help: Assistance | undefined, open: Task) => unknown}
 */
export function openFairly(app, help, open) {
  const spoiled = help ? spoiledBy(help) : [];
  const stakes = [...new Set([app.mode, app.modes.play])]
    .flatMap((mode) => mode.stake?.() ?? [])
    .filter(({ id }) => spoiled.includes(id));
  if (!help || stakes.length === 0) return open();
  const agreed = async () => {
    for (const { forfeit } of stakes) await forfeit(help.aid);
    await open();
  };
  // The page goes on behind the question, since a clock may be running.
  app.question.ask({
    title: `Open the ${help.aid}?`,
    text: stakes.map(({ cost }) => cost).join(" "),
    yes: "Open it anyway",
    no: "Stay",
    act: () => app.attempt(agreed),
  });
}

/** Notes the help that the open tab gives, and says so if that has cost the game its rating. @param {App} app */
export function noteShownHelp(app) {
  const help = app.mode.gives?.();
  if (help && noteHelp(help).includes(app.modes.play.stake().id))
    notify("This shows the position of your game, so that game is no longer rated.");
}
