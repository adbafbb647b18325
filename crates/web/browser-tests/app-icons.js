// Draws the installed app's icons from the page's own.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { launch } from "./harness.js";

const WEB = join(import.meta.dirname, "..");
/** A system cuts its own shape from an icon with a margin, whose colour goes to the edges. */
const ICONS = [
  { name: "192", size: 192, margin: 0 },
  { name: "512", size: 512, margin: 0 },
  { name: "maskable", size: 512, margin: 64 },
  { name: "apple-touch", size: 180, margin: 8 },
];

const drawing = await readFile(join(WEB, "page/icon.svg"), "utf8");
const [, colour] = /<rect[^>]* fill="([^"]+)"/.exec(drawing);
const browser = await launch();
for (const { name, size, margin } of ICONS) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  const style = `display: grid; margin: ${margin}px; background: ${margin ? colour : "none"}`;
  await page.setContent(`<!doctype html><body style="${style}">${drawing}`);
  const path = join(WEB, `site/root/app-icons/${name}.png`);
  await page.screenshot({ path, omitBackground: true });
}
await browser.close();
