// Tests in which one visitor has a static host to themselves.

import { after, before, test } from "node:test";
import { launch } from "./harness.js";
import { startHost } from "./host.js";
import { Visitor } from "./visitor.js";

/** Gives a function like `test`, whose body gets a visitor and a host that serves `files`. */
export function visitsTo(files, ...browserFlags) {
  let browser;
  before(async () => {
    browser = await launch(...browserFlags);
  });
  after(() => browser?.close());
  return (title, body) =>
    test(title, async () => {
      const host = await startHost(files);
      const visitor = await Visitor.arrive(browser, host.url);
      try {
        await body(visitor, visitor.page, host);
      } finally {
        host.stop();
        await visitor.leave();
      }
    });
}

/** Waits for these words under Preferences. */
export const noted = ({ page }, hasText) =>
  page.locator("#offline-note", { hasText }).waitFor({ state: "attached" });

export async function openAndSave(visitor, query) {
  await visitor.open(query);
  await noted(visitor, "is saved");
}
