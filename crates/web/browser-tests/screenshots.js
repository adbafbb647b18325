// Retakes the pictures in docs/images: `npm run screenshots`.

import { join } from "node:path";
import { DESKTOP, launch, PHONE, startServer } from "./harness.js";
import { Visitor } from "./visitor.js";

const FOLDER = join(import.meta.dirname, "../../../docs/images");
const DARK = { colorScheme: "dark" };
const GAME = "5546655442244262363371";

const SCENES = {
  "browser-play": [DESKTOP, "?pos=444443353552", (visitor) => visitor.column(5).hover()],
  "browser-review": [
    { ...DESKTOP, ...DARK },
    `?mode=review&pos=${GAME}`,
    async (visitor) => {
      await visitor.page.locator(".marks .cell").first().waitFor();
    },
  ],
  "phone-analysis": [
    PHONE,
    `?mode=analysis&pos=${GAME.slice(0, 17)}`,
    (visitor) => visitor.page.locator("#assessment .line").waitFor(),
  ],
  "phone-puzzle": [
    { ...PHONE, ...DARK },
    "?mode=puzzles",
    (visitor) => visitor.status("to win in"),
  ],
};

const [browser, server] = [await launch(), await startServer()];
try {
  for (const [name, [device, query, prepare]] of Object.entries(SCENES)) {
    const visitor = await Visitor.arrive(browser, server.url, device);
    await visitor.open(query);
    visitor.page.setDefaultTimeout(120_000);
    await prepare(visitor);
    await visitor.page.screenshot({ path: join(FOLDER, `${name}.png`) });
    await visitor.leave();
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
