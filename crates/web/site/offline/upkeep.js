// Keeps the site saved and up to date, and tells the person how that stands.

/** @import { App } from "../app.js" */
import { byId } from "../ui/dom.js";
import { notifyWhenFree } from "../ui/notice.js";
import { save } from "./messages.js";
import { isUnderWay, reloadWithWorker, switchVersion } from "./switching.js";

const CHECK_INTERVAL = 60 * 60 * 1000;
const WORDS = {
  saving: "Saving this site for offline use…",
  ready: "This site now works offline.",
  saved: "This site is saved in your browser, and works offline.",
  incomplete:
    "This site is not yet saved for offline use. That needs a connection and some free space.",
  waiting: "A new version starts with your next game, if the site is open in no other tab.",
  insecure: "This site works offline only at an address that starts with https.",
  forbidden: "This browser has not let the site save itself for offline use.",
};

/** @param {string} text */
const say = (text) => byId("offline-note").replaceChildren(text);

export const sayUnavailable = () => say(isSecureContext ? WORDS.forbidden : WORDS.insecure);

/**
 * @param {ServiceWorkerRegistration} registration
 * @param {App | undefined} app It is missing if it could not start, which a new version may mend.
 */
export async function keepUp(registration, app) {
  let standing = WORDS.saving;
  const draw = () => say(registration.waiting ? `${standing} ${WORDS.waiting}` : standing);
  const watchInstall = () => registration.installing?.addEventListener("statechange", draw);

  async function check() {
    // This fails while there is no connection, and the next check tries again.
    registration.update().catch(() => {});
    const { controller } = navigator.serviceWorker;
    const saving = controller ? await save(controller) : "incomplete";
    if (saving === "completed" && standing !== WORDS.saved) notifyWhenFree(WORDS.ready);
    standing = saving === "incomplete" ? WORDS.incomplete : WORDS.saved;
    draw();
  }

  draw();
  watchInstall();
  registration.addEventListener("updatefound", watchInstall);
  reloadWithWorker();
  if (app) {
    app.onNewMatch = async () => {
      await switchVersion(registration);
      check();
    };
    await app.run(() => (isUnderWay(app.state.entry) ? undefined : switchVersion(registration)));
  } else await switchVersion(registration);
  check();
  setInterval(check, CHECK_INTERVAL);
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
}
