// The few commands of W3C WebDriver that the tests here need. Playwright cannot drive the Firefox
// and the WebKit that a system has, only builds of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 60_000;
/** The key under which the standard names an element. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/** Calls `attempt` until it does not throw. @type {<T>(attempt: () => Promise<T>) => Promise<T>} */
export async function eventually(attempt) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

/** @type {() => Promise<number>} */
async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/**
 * Starts a driver program and, through it, its browser.
 * @param {{ driver: string, flags: string[], capabilities: object }} browser
 */
export async function startBrowser({ driver, flags, capabilities }) {
  const port = await freePort();
  const child = spawn(driver, [`--port=${port}`, ...flags], { stdio: "ignore" });
  await once(child, "spawn");

  /** @type {(method: string, path: string, body?: object) => Promise<any>} */
  const send = async (method, path, body) => {
    const request = {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };

  const { sessionId, capabilities: found } = await eventually(() => send("GET", "/status"))
    .then(() => send("POST", "/session", { capabilities: { alwaysMatch: capabilities } }))
    .catch((error) => {
      child.kill();
      throw error;
    });
  const session = `/session/${sessionId}`;

  /** @type {(selector: string) => Promise<string>} */
  const find = async (value) => {
    const element = await send("POST", `${session}/element`, { using: "css selector", value });
    return `${session}/element/${element[ELEMENT]}`;
  };

  return {
    name: `${found.browserName} ${found.browserVersion}`,
    /** @param {string} url */
    open: (url) => send("POST", `${session}/url`, { url }),
    /** Gives what `work` returns in the page. @type {(work: Function, ...args: unknown[]) => Promise<any>} */
    run: (work, ...args) =>
      send("POST", `${session}/execute/sync`, { script: `return (${work})(...arguments)`, args }),
    /** @param {string} selector */
    click: async (selector) => send("POST", `${await find(selector)}/click`, {}),
    /** @type {(selector: string) => Promise<string>} */
    text: async (selector) => send("GET", `${await find(selector)}/text`),
    stop: () => send("DELETE", session).finally(() => child.kill()),
  };
}
