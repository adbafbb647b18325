/** @typedef {import("../calls.js").FaultCode | "load" | "engine" | "closed"} ErrorCode */

/** Every error of the package. Its message names the cause, and its code says what kind it is. */
export class Connect4Error extends Error {
  name = "Connect4Error";

  /**
   * @param {ErrorCode} code
   * @param {string} message
   * @param {{ cause?: unknown, bounds?: [number, number] | null }} [details]
   */
  constructor(code, message, { bounds = null, ...options } = {}) {
    super(message, options);
    this.code = code;
    /** After a timeout, the least and the most that the position can score. */
    this.bounds = bounds;
  }
}

/**
 * For a trap in WebAssembly, or the end of its worker.
 * @param {unknown} cause
 */
export const engineStopped = (cause) =>
  new Connect4Error("engine", `The engine stopped: ${cause}`, { cause });
