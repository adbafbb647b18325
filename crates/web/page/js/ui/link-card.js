// A link to hand to another device: as text, to copy or to share, and as a QR code.

import { copyField } from "./copy.js";
import { byId, expect, update } from "./dom.js";
import { drawCode } from "./qr.js";

/** @type {(id: string) => (link: string) => void} */
export function createLinkCard(id) {
  const part = (/** @type {string} */ selector) =>
    expect(byId(id).querySelector(selector), HTMLElement);
  const field = expect(part("input"), HTMLInputElement);
  part(".copy-link").addEventListener("click", async () => {
    part(".copied").textContent = await copyField(field);
  });
  part(".send-link").hidden = !navigator.share;
  // Closing the system's sheet without a choice is no error.
  part(".send-link").addEventListener("click", () =>
    navigator.share({ url: field.value }).catch(() => {}),
  );
  return (link) => {
    if (field.value === link && part(".qr").hasChildNodes()) return;
    field.value = link;
    for (const stale of [".qr", ".copied"]) update(part(stale));
    // Without the picture, the link still works.
    drawCode(link).then(
      (code) => field.value === link && update(part(".qr"), code),
      () => {},
    );
  };
}
