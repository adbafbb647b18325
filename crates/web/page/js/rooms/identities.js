// The people whom this browser can be. None is ever forgotten: a server that does not know one may
// only have been started on another folder.

import { preferences } from "../preferences.js";
import { hasCode } from "../refusals.js";
import { isStored, onChangeElsewhere, recall, remember } from "../storage.js";
import { DISMISS, notify } from "../ui/notice.js";
import { addPerson, meOf } from "./api.js";

const UNSTORED =
  "This browser’s storage is full or blocked, so a reload would cost you your seats. To keep them, save the link under Your games, Move to another device.";

/** The first that the server knows is the one in use. @type {() => Api.NewPerson[]} */
export const identities = () => recall("people", { known: [] }).known;

/** @param {() => void} listener */
export const onIdentitiesChange = (listener) => onChangeElsewhere("people", listener);

/** @param {Api.NewPerson} identity */
export function putFirst(identity) {
  const others = identities().filter(({ person }) => person !== identity.person);
  remember("people", { known: [identity, ...others] });
}

/** What the server has of a person, if it knows them. @type {(token: string) => Promise<Api.Me | undefined>} */
export const lookUp = (token) =>
  meOf(token).catch((error) => {
    if (hasCode(error, "no-such-person")) return undefined;
    throw error;
  });

/** Who this browser is on this server. A person is made if need be. @returns {Promise<{ token: string, me: Api.Me }>} */
export async function identify() {
  for (const { token } of identities()) {
    const me = await lookUp(token);
    if (me) return { token, me };
  }
  // The server may take shorter names than the one that was given elsewhere.
  const made = await addPerson(preferences.name).catch((error) =>
    hasCode(error, "invalid") ? addPerson("") : Promise.reject(error),
  );
  remember("people", { known: [...identities(), made] });
  if (!isStored("people")) notify(UNSTORED, DISMISS, "lasting");
  return { token: made.token, me: await meOf(made.token) };
}
