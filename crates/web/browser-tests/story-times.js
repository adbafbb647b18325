// Times the story of each game of a games file, in a new tab: `npm run story-times -- FILE`.

import { readFileSync } from "node:fs";
import { DESKTOP, launch, startServer, startSite } from "./harness.js";
import { Visitor } from "./visitor.js";

const lines = readFileSync(process.argv[2], "utf8").trim().split("\n");
const games = lines.flatMap((line) => JSON.parse(line).moves ?? []);

/** Runs in the page, whose own clock starts again when a first visit reloads it. */
function timeOnceTold() {
  const story = document.getElementById("story")?.textContent;
  return story && !story.startsWith("Working") && Date.now();
}

for (const [name, start] of Object.entries({ "static site": startSite, server: startServer })) {
  const [browser, backEnd, times] = [await launch(), await start(), []];
  try {
    for (const moves of games) {
      const visitor = await Visitor.arrive(browser, backEnd.url, DESKTOP);
      const began = Date.now();
      await visitor.page.goto(`${backEnd.url}?mode=review&pos=${moves}`, { waitUntil: "commit" });
      const told = await visitor.page.waitForFunction(timeOnceTold, null, { polling: 20 });
      times.push((await told.jsonValue()) - began);
      await visitor.leave();
    }
  } finally {
    await Promise.all([browser.close(), backEnd.stop()]);
  }
  times.sort((one, other) => one - other);
  const [median, slowest] = [times[times.length >> 1], times.at(-1)];
  console.log(`${name}: ${times.length} stories, median ${median} ms, slowest ${slowest} ms`);
}
