// What the club's modes have in common. They take the whole page, and show no board.

/** @import { App } from "../app.js" */
import { STANDARD } from "../address.js";
import { DISMISS, notify } from "../ui/notice.js";
import { messageOf } from "../words.js";

export class Screen {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  line() {
    return { rules: STANDARD, moves: [], cursor: 0 };
  }

  /** @returns {LinkParts} */
  link() {
    return { rules: this.app.settings.setup.rules, moves: [], mode: "club" };
  }

  async choose() {}

  /** The page goes on while the server is asked, and a failure is only told. @param {Promise<unknown>} work */
  inBackground(work) {
    work.catch((error) => notify(messageOf(error), DISMISS));
  }
}
