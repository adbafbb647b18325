// The page as a person meets it: by roles, names and words.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { DESKTOP, launch, startServer, startSite } from "./harness.js";

export const FRIENDS = "?players=human,human";

/** Two taps on one spot within this time are one action. */
const DOUBLE_TAP_MS = 500;

export class Visitor {
  static async arrive(browser, url, options = {}) {
    const context = await browser.newContext({ ...DESKTOP, reducedMotion: "reduce", ...options });
    return new Visitor(await context.newPage(), url);
  }

  constructor(page, url, errors = []) {
    this.errors = errors;
    this.page = page;
    this.url = url;
    page.on("pageerror", (error) => this.errors.push(error.message));
  }

  async open(query = "") {
    await this.page.goto(this.url + query);
    await this.column(1).waitFor();
  }

  column = (number) => this.page.getByRole("button", { name: new RegExp(`^Column ${number}\\b`) });
  button = (name) => this.page.getByRole("button", { name, exact: true });
  press = (name) => this.button(name).click();
  field = (label) => this.page.locator("dialog[open]").getByLabel(label);
  status = (text) => this.page.getByRole("status").filter({ hasText: text }).waitFor();
  alert = (text) => this.page.getByRole("alert").filter({ hasText: text }).waitFor();
  sees = (text) => this.page.getByText(text).filter({ visible: true }).first().waitFor();
  closes = () => this.page.locator("dialog[open]").waitFor({ state: "detached" });
  position = () => new URL(this.page.url()).searchParams.get("pos") ?? "";
  discs = (count) =>
    this.page.waitForFunction(
      (count) => document.querySelectorAll(".discs .slot").length === count,
      count,
    );

  /** What the browser keeps under this name. */
  stored = (name) =>
    this.page.evaluate(
      (key) => JSON.parse(localStorage[key] ?? "{}").value ?? {},
      `connect4.${name}`,
    );
  store = (name, value) =>
    this.page.evaluate(
      ([key, text]) => localStorage.setItem(key, text),
      [`connect4.${name}`, JSON.stringify({ version: 1, value })],
    );

  /** Waits for the address to hold these moves. */
  reaches = (moves) =>
    this.page.waitForFunction(
      (moves) => (new URLSearchParams(location.search).get("pos") ?? "") === moves,
      moves,
    );

  async play(moves, action = "click") {
    for (const column of moves) {
      if (action === "tap" && column === this.lastPlayed) await setTimeout(DOUBLE_TAP_MS);
      await this.column(column)[action]();
      this.lastPlayed = column;
    }
  }

  /** A second tab of the same browser. */
  async inNewTab(query = "") {
    const other = new Visitor(await this.page.context().newPage(), this.url, this.errors);
    await other.open(query);
    return other;
  }

  /** Fills in Setup by its labels, and starts the match. */
  async setUp(choices) {
    await this.press("Setup");
    for (const [label, value] of Object.entries(choices)) {
      const field = this.field(new RegExp(`^${label}`));
      const isMenu = await field.evaluate(({ tagName }) => tagName === "SELECT");
      await (isMenu ? field.selectOption(value) : field.fill(value));
    }
    await this.press("Start");
    await this.closes();
  }

  /** The `pos` of each game in the library, from the newest. */
  async library() {
    await this.press("Games");
    await this.button("Close").waitFor();
    const links = await this.page
      .locator("#library a")
      .evaluateAll((all) => all.map((a) => a.href));
    await this.press("Close");
    return links.map((link) => new URL(link).searchParams.get("pos"));
  }

  paste = (text) =>
    this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }, text);

  /** The path of the file that a button downloads. */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return download.path();
  }

  async save() {
    await this.press("Share or save");
    return this.download("Save to a file");
  }

  async sharedLink() {
    await this.press("Share or save");
    await this.button("Close").waitFor();
    const link = await this.field("Link").inputValue();
    await this.press("Close");
    return new URL(link).search;
  }

  async openFile(file) {
    await this.press("Open a game");
    await this.field("Or a file").setInputFiles(file);
  }

  async leave() {
    await this.page.context().close();
    assert.deepEqual(this.errors, []);
  }
}

/** `define` gets a function like `test`, whose body gets a new visitor. */
export function against(name, start, define) {
  describe(name, () => {
    let browser;
    let backEnd;
    before(async () => {
      browser = await launch();
      backEnd = await start();
    });
    after(() => Promise.all([browser?.close(), backEnd?.stop()]));
    define((title, body, options) =>
      test(title, async () => {
        const visitor = await Visitor.arrive(browser, backEnd.url, options);
        try {
          await body(visitor, visitor.page, backEnd);
        } finally {
          await visitor.leave();
        }
      }));
  });
}

export const againstServer = (define) => against("the server", startServer, define);

export function againstBoth(define) {
  againstServer(define);
  against("the static site", startSite, define);
}
