// All rules and search live in Rust; this is the page's one way to them.

import { send } from "./backend.js";
import { Refused, refused } from "./refusals.js";

/**
 * @template {keyof Requests} Op
 * @param {Op} op
 * @param {Requests[Op][0]} fields
 * @param {AbortSignal} [signal] Given with every search, to cancel it.
 * @returns {Promise<Requests[Op][1]>}
 */
export async function ask(op, fields, signal) {
  signal?.throwIfAborted();
  /** @type {Reply} */
  const reply = JSON.parse(await send(JSON.stringify({ ...fields, op }), signal));
  signal?.throwIfAborted();
  if ("error" in reply) throw reply.refusal ? refused(reply.refusal) : new Refused(reply.error);
  return /** @type {Requests[Op][1]} */ (reply.answer);
}
