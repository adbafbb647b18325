import assert from "node:assert/strict";
import { againstBoth, againstServer, FRIENDS } from "./visitor.js";

againstBoth((visit) => {
  visit("a saved game opens again, and so do other notations", async (visitor, page) => {
    await visitor.open("?players=human,greedy&pos=1234&columns=5");
    const file = await visitor.save();
    await visitor.open(FRIENDS);
    await visitor.openFile(file);
    await page.waitForURL(/pos=1234&columns=5&players=human,greedy/);

    await visitor.press("Open a game");
    await visitor.field("Moves, a link").fill("11111111");
    await visitor.press("Open");
    await visitor.sees("column 1 is full");
    const buffer = Buffer.from("\ufeffmoves;score\r\n33;1\r\n221;0\r\n", "utf16le");
    await visitor
      .field("Or a file")
      .setInputFiles({ name: "games.csv", mimeType: "text/csv", buffer });
    await page.getByRole("link", { name: /^Game 1/ }).click();
    await visitor.reaches("33");
    await visitor.closes();
    await visitor.paste("D1 d2 E1 c1");
    await visitor.reaches("4453");
  });

  visit("a link keeps its position, whatever else is wrong with it", async (visitor) => {
    for (const [query, cause] of [
      ["players=human,bot:2", "command line"],
      ["players=human,exec:true", "command line"],
      ["players=human,gredy", "greedy"],
      ["theme=blue", "no theme"],
      ["mode=watch", "no mode"],
      ["mode=review&ply=9", "ply must be"],
    ]) {
      await visitor.open(`?pos=4453&${query}`);
      await visitor.alert(cause);
      await visitor.discs(4);
      assert.equal(visitor.position(), "4453");
    }
  });
});

againstServer((visit) => {
  visit(
    "a link that cannot be read gives its cause and a playable board",
    async (visitor, page) => {
      for (const [query, cause] of [
        ["?pos=1111111", "column 1 is full"],
        ["?pos=3301", "count from 0"],
        ["?rows=99", "1 to 26 rows"],
        ["?columns=many", "many"],
      ]) {
        await visitor.open(query);
        await visitor.alert(cause);
        assert.equal(page.url(), visitor.url + query);
        assert.doesNotMatch(await page.locator("#notice").textContent(), /--/);
      }
      await visitor.play("4");
      await visitor.discs(2);
    },
  );

  visit("a friend sees the move of a review that was shared", async (visitor, page) => {
    await visitor.open("?mode=review&pos=1212121&ply=7");
    await page.getByRole("button", { name: /^Move 4:/ }).click();
    await visitor.discs(4);
    const friend = await visitor.inNewTab(await visitor.sharedLink());
    await friend.sees("Move 4 of 7");
    await friend.discs(4);
    await friend.open("?pos=1212121&mode=analysis&ply=2");
    await friend.discs(2);
    await friend.press("Redo");
    await friend.discs(3);
  });

  visit("a paused game stays paused for a friend", async (visitor) => {
    await visitor.open("?players=mcts:500s,greedy&pos=44");
    await visitor.press("Pause");
    const friend = await visitor.inNewTab(await visitor.sharedLink());
    await friend.button("Continue").waitFor();
    await friend.discs(2);
  });

  visit("a pasted link brings its own rules and mode", async (visitor, page) => {
    await visitor.open(`${FRIENDS}&columns=9&rows=7&connect=5&pos=99`);
    await visitor.paste(`${visitor.url}?pos=1212121&mode=review`);
    await page.waitForURL(`${visitor.url}?pos=1212121&mode=review&ply=6`);
    await visitor.sees("Yellow misses a block");
  });

  visit("counting from 0 applies to one text only", async (visitor) => {
    await visitor.open(FRIENDS);
    await visitor.press("Open a game");
    await visitor.field("Moves, a link").fill("0011");
    await visitor.field("count from 0").check();
    await visitor.press("Open");
    await visitor.reaches("1122");
    await visitor.closes();
    await visitor.paste("4453");
    await visitor.reaches("4453");
  });

  visit("a friend's theme does not become mine", async (visitor) => {
    await visitor.open("?theme=classic&pos=4");
    await visitor.status("Black to move");
    await visitor.press("Preferences");
    await visitor.field("Sound").uncheck();
    await (await visitor.inNewTab("?pos=4")).status("Yellow to move");
  });
});

againstBoth((visit) => {
  visit(
    "the page's own address opens the same match, and a friend's link its swap and its end",
    async (visitor, page) => {
      await visitor.open(FRIENDS);
      await visitor.setUp({ "Name 1": "Ann", "Name 2": "Bo", "Best of": "3", Swap: "1" });
      await visitor.play("4");
      await visitor.press("Swap: play Red");
      await visitor.play("5");
      await visitor.reaches("45");
      const address = new URL(page.url()).search;
      const second = await visitor.inNewTab(address);
      await second.sees("Game 1, best of 3");
      await second.press("Resign");
      await visitor.sees("Ann won: Bo resigned");
      assert.deepEqual(await visitor.library(), ["45"]);

      const friend = await visitor.inNewTab(await visitor.sharedLink());
      await friend.sees(/^Ann won: Bo resigned\.$/);
      await friend.press("Undo");
      await friend.press("Undo");
      await friend.sees("Bo chose Red");
      await (await visitor.inNewTab(address.replace("pos=45", "pos=47"))).reaches("47");
    },
  );

  visit("the page's own address can be edited", async (visitor, page) => {
    await visitor.open(FRIENDS);
    await visitor.play("4453");
    await visitor.reaches("4453");
    const address = new URL(page.url()).search;
    await (await visitor.inNewTab(`${address}&mode=review&ply=2`)).discs(2);
    const earlier = await visitor.inNewTab(address.replace("pos=4453", "pos=44"));
    await earlier.press("Play from there");
    await earlier.reaches("44");
    assert.deepEqual(await visitor.library(), ["4453"]);
  });

  visit(
    "the plain address opens a game whose setup was stored in another order",
    async (visitor, page) => {
      await visitor.open();
      await visitor.play("4");
      await visitor.discs(2);
      await page.evaluate(async () => {
        const { everything, keep } = await import(new URL("js/library.js", document.baseURI));
        const [entry] = await everything();
        const setup = JSON.parse(entry.origin);
        setup.rules = Object.fromEntries(Object.entries(setup.rules).reverse());
        await keep([{ ...entry, origin: JSON.stringify(setup), revision: entry.revision + 100 }]);
      });
      await (await visitor.inNewTab()).discs(2);
    },
  );
});
