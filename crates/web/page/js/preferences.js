import { recall, remember } from "./storage.js";

const DEFAULTS = {
  theme: "standard",
  scheme: "system",
  sound: true,
  shortcuts: true,
  threats: false,
  hintSteps: false,
  warnings: false,
  name: "",
};

/** @type {Preferences} */
export const preferences = recall("preferences", DEFAULTS);
/** @type {string | null} */
let themeOfLink = null;

/** The theme that this tab's link asked for, until the visitor picks one. */
export const linkedTheme = () => themeOfLink;

export function showPreferences() {
  document.documentElement.dataset.theme = preferences.theme;
  document.documentElement.dataset.scheme = preferences.scheme;
}

/**
 * Shows a link's theme in this tab, without storing it.
 * @param {string | null} theme
 * @returns {string[]} A note, if there is no such theme.
 */
export function applyLinkedTheme(theme) {
  if (theme === "light" || theme === "dark") preferences.scheme = theme;
  else if (theme === "standard" || theme === "classic") preferences.theme = theme;
  else return theme === null ? [] : [`there is no theme “${theme}”; try standard or classic`];
  themeOfLink = theme;
  showPreferences();
  return [];
}

/** Changes these preferences for good, and no others. @param {Partial<Preferences>} changes */
export function prefer(changes) {
  if (changes.theme || changes.scheme) themeOfLink = null;
  Object.assign(preferences, changes);
  showPreferences();
  remember("preferences", { ...recall("preferences", DEFAULTS), ...changes });
}

export const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
