// A link as a QR code, which the server works out.

import { svg } from "./dom.js";

/** The blank modules that a reader needs around the code. */
const MARGIN = 3;

/** @param {string} link */
export async function drawCode(link) {
  /** @type {string[]} */
  const rows = await (await fetch("api/qr", { method: "POST", body: link })).json();
  const modules = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const side = rows.length + 2 * MARGIN;
  const viewBox = `${-MARGIN} ${-MARGIN} ${side} ${side}`;
  return svg(
    "svg",
    { viewBox, role: "img", "aria-label": "The link as a QR code" },
    svg("path", { d: modules.join("") }),
  );
}
