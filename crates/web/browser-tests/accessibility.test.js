import assert from "node:assert/strict";
import axe from "axe-core";
import { DESKTOP, PHONE, startServer } from "./harness.js";
import { against } from "./visitor.js";

async function audit(page, screen) {
  const { violations } = await page.evaluate("axe.run()");
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html }) => `${screen}: ${id}: ${html}`),
  );
  assert.deepEqual(faults, []);
  assert.equal(await page.locator("[role=status], output").count(), 1);
}

against("axe-core", startServer, (visit) => {
  for (const [colorScheme, device] of [
    ["light", DESKTOP],
    ["dark", PHONE],
  ]) {
    visit(
      `finds no fault on any screen in the ${colorScheme} scheme`,
      async (visitor, page) => {
        await visitor.open("?players=human,level:3&columns=5&rows=4&pos=1212121");
        await page.evaluate(axe.source);
        await audit(page, "a finished game");
        for (const dialog of ["Setup", "Open a game", "Share or save", "Preferences"]) {
          await visitor.press(dialog);
          await visitor.button("Close").waitFor();
          await audit(page, dialog);
          await visitor.press("Close");
        }
        await visitor.press("Undo");
        await visitor.play("3");
        await visitor.discs(8);
        await visitor.press("Games");
        await visitor.sees("1 variation");
        await audit(page, "the library");
        await visitor.press("Close");
        await visitor.press("Review");
        await page.getByRole("button", { name: /^Move 6: Yellow played 2, / }).click();
        await visitor.sees("Better was");
        await audit(page, "review");
        await visitor.press("Analysis");
        await visitor.press("Undo");
        await visitor.sees("best move is");
        await audit(page, "analysis");
        await visitor.press("Edit board");
        await visitor.status("Edit the board");
        await audit(page, "the editor");
        await visitor.press("Play");
        await visitor.setUp({ Clock: "5m", "Player 1": "human", "Player 2": "human", Swap: "1" });
        await visitor.play("1");
        await visitor.status("Swap or stay");
        await audit(page, "a timed swap");
        await visitor.press("Puzzles");
        await visitor.status("to win in");
        await audit(page, "a puzzle");
        await visitor.press("Learn");
        await visitor.status("Learn");
        await audit(page, "the lessons");
        await visitor.press("2. Block a three");
        await visitor.status("Yellow to move");
        await visitor.play("1");
        await visitor.status("Not that one");
        await audit(page, "a lesson");
      },
      { ...device, colorScheme },
    );
  }
});
