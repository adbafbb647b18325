// The public API of `connect4 serve`.

import { Refused, refused } from "../refusals.js";

const PATIENCE = 8000;
/** What can do no harm twice is sent again for this long, if no answer comes. */
const INSISTING_TIME = 10_000;
const INSISTING_PAUSE = 500;

/** @type {(path: string, options?: { method?: string, body?: object, token?: string, signal?: AbortSignal }) => Promise<Response>} */
export async function request(
  path,
  { method, body, token, signal = AbortSignal.timeout(PATIENCE) } = {},
) {
  const response = await fetch(`api/v1/${path}`, {
    method: method ?? (body ? "POST" : "GET"),
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: body && JSON.stringify(body),
    // Requests for one address would otherwise wait for each other in the browser's cache.
    cache: "no-store",
    signal,
  }).catch((cause) => {
    throw new Error("The server does not answer.", { cause });
  });
  if (response.ok) return response;
  // A proxy's own error, while the server is away, is no JSON.
  const { error, ...reason } = await response.json().catch(() => ({}));
  throw error ? refused(reason, error) : new Error("The server does not answer.");
}

/**
 * Tries until the server answers, for as long as `isWanted` holds.
 * @template T
 * @param {() => Promise<T>} send
 * @returns {Promise<T>}
 */
export async function insist(send, isWanted = () => true) {
  for (const start = Date.now(); ; ) {
    try {
      return await send();
    } catch (error) {
      if (error instanceof Refused || Date.now() - start > INSISTING_TIME) throw error;
      await new Promise((resolve) => setTimeout(resolve, INSISTING_PAUSE));
      if (!isWanted()) throw error;
    }
  }
}

/** @type {<T>(path: string, token?: string, body?: object) => Promise<T>} */
export const call = async (path, token, body) => (await request(path, { body, token })).json();

/** @type {(room: string) => string} */
const pathOf = (room) => `rooms/${encodeURIComponent(room)}`;

/** @type {(name: string) => Promise<Api.NewPerson>} */
export const addPerson = (name) => call("people", undefined, { name });

/** @type {(token: string) => Promise<Api.Me>} */
export const meOf = (token) => call("me", token);

/** @type {(token: string, name: string) => Promise<Api.Me>} */
export const rename = (token, name) => call("me", token, { name });

/** @type {(token: string, wish: Partial<Api.NewRoom>) => Promise<Api.Opened>} */
export const openRoom = (token, wish) => call("rooms", token, wish);

/** @type {(token: string, room: string) => Promise<Api.OwnState>} */
export const stateOf = (token, room) => call(`${pathOf(room)}?session`, token);

/** @type {(token: string, room: string, joining: Partial<Api.Joining>) => Promise<Api.Seated>} */
export const joinRoom = (token, room, joining) => call(`${pathOf(room)}/join`, token, joining);

/** @type {(token: string, room: string, action: Action, turn: number | null) => Promise<Api.OwnState>} */
export const actIn = (token, room, action, turn) =>
  call(`${pathOf(room)}/actions?session`, token, { ...action, turn });

/** @type {(room: string) => Promise<Blob>} */
export const endedGamesOf = async (room) => (await request(`${pathOf(room)}/games?ended`)).blob();
