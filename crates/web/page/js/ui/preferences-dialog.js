/** @import { App } from "../app.js" */
import { prefer, preferences } from "../preferences.js";
import { byId } from "./dom.js";
import { FormDialog } from "./form.js";

/** @param {App} app */
export function setUpPreferences(app) {
  const dialog = new FormDialog("preferences");
  const [theme, scheme] = ["theme", "scheme"].map(dialog.select);
  const [sound, shortcuts] = ["sound", "shortcuts"].map(dialog.input);

  byId("show-preferences").addEventListener("click", () => {
    theme.value = preferences.theme;
    scheme.value = preferences.scheme;
    sound.checked = preferences.sound;
    shortcuts.checked = preferences.shortcuts;
    dialog.show();
  });

  dialog.form.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement) prefer({ [target.name]: target.value });
    if (target instanceof HTMLInputElement) prefer({ [target.name]: target.checked });
    // The theme names the colours, and a link's theme leaves the address.
    app.run(() => (target === theme ? app.draw() : app.keep()));
  });
}
