// Where the page's files are. A room's address is one folder further down.

export const ROOT = new URL("..", import.meta.url);
/** The page itself, which a static host may know only by the name of its file. */
export const HOME = /\/index\.html$/.test(location.pathname) ? location.pathname : ROOT.pathname;
/** The path that was opened, as the server saw it behind any proxy. */
export const OPENED_PATH = `/${location.pathname.slice(ROOT.pathname.length)}`;

// The address changes without a load, and a relative base would change with it.
document.querySelector("base")?.setAttribute("href", ROOT.href);
