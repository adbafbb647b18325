// What the static site's page and its service worker tell each other.

/** The answer to `save`: every file was stored already, is stored now, or could not be. */
type Saving = "whole" | "completed" | "incomplete";
