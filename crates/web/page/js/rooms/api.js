// The rooms' public API.

import { Refusal } from "../engine.js";

/** The server has understood a request about a room, and will not serve it. */
export class RoomRefusal extends Refusal {
  /** @param {number} status @param {string} cause */
  constructor(status, cause) {
    super(cause);
    this.status = status;
  }
}

const PATIENCE = 8000;

/** @type {(path: string, options?: { body?: object, token?: string, signal?: AbortSignal }) => Promise<Response>} */
export async function request(path, { body, token, signal = AbortSignal.timeout(PATIENCE) } = {}) {
  const response = await fetch(`api/v1/rooms${path}`, {
    method: body ? "POST" : "GET",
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
  const { error } = await response.json().catch(() => ({}));
  throw error ? new RoomRefusal(response.status, error) : new Error("The server does not answer.");
}

/** @type {(room: string) => string} */
export const pathOf = (room) => `/${encodeURIComponent(room)}`;

/** @type {(wish: Partial<Api.NewRoom>) => Promise<Api.Opened>} */
export const openRoom = async (wish) => (await request("", { body: wish })).json();

/** @type {(room: string) => Promise<Api.State>} */
export const stateOf = async (room) => (await request(pathOf(room))).json();

/** @type {(room: string, name: string) => Promise<Api.Seated>} */
export const takeSeat = async (room, name) =>
  (await request(`${pathOf(room)}/join`, { body: { name } })).json();

/** @type {(room: string, token: string, act: Partial<Api.Act>) => Promise<Api.State>} */
export const actIn = async (room, token, act) =>
  (await request(`${pathOf(room)}/actions`, { body: act, token })).json();

/** @type {(room: string) => Promise<Blob>} */
export const gamesOf = async (room) => (await request(`${pathOf(room)}/games`)).blob();
