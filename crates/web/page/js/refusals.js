// Why something was refused, in the page's words. The engine and the server give a code and its values.

/** The engine or the server understood a request, and said why it cannot be served. */
export class Refused extends Error {
  /** @param {string} cause @param {string} [code] */
  constructor(cause, code) {
    super(cause);
    this.code = code;
  }
}

/** @type {{ [Code in Refusal["code"]]: string | ((values: Extract<Refusal, { code: Code }>) => string) }} */
const OF_SESSION = {
  "no-such-column": ({ column }) => `There is no column ${column}.`,
  "column-full": ({ column }) => `Column ${column} is full. Pick another.`,
  "no-such-player": "There is no such player.",
  "not-your-turn": "It is another player’s turn.",
  "stale-turn": "The game has gone on meanwhile.",
  "misses-win": "Not a good idea: you can win right now.",
  "misses-block": "Not a good idea: there is a line to block.",
  "game-over": "This game is over.",
  "game-not-over": "This game is not over.",
  "match-over": "The match is over.",
  "side-to-choose": "Choose first: swap or stay.",
  "no-side-to-choose": "There is no side to choose now.",
  paused: "The game is paused.",
  "looking-back": "The board shows an earlier position.",
  "nothing-to-undo": "There is no move of yours to undo.",
  "nothing-to-redo": "There is no move to redo.",
  "no-such-node": "The game has no such move.",
  "computer-asked": "A computer takes no offers.",
  "offer-pending": "An offer is waiting for its answer.",
  "no-offer": "That offer is no longer open.",
  "no-own-offer": "Your offer is no longer open.",
  "tree-full": ({ most }) =>
    `This game is full: it holds ${most} moves at most, variations included.`,
  "only-in-room": "That can only be done in a room.",
  "not-in-room": "That cannot be done in a room.",
  watching: "You are watching this game.",
  waiting: "The game begins when every seat is taken.",
  "room-full": "This room is full, so you are watching.",
  "room-closed": "This room was closed before its game began.",
  "already-seated": "That link is for another player’s seat. You keep your own.",
  "room-too-large": "This room holds all the games that it may. Open another.",
  "too-late-to-abort": "Every player has moved, so the game can no longer be aborted.",
  "no-clock": "Only a game with a clock can be claimed.",
  "not-away": "The player to move is back.",
  refereed: "That cannot be done in a tournament’s game.",
  "seat-kept": "The free seat is kept for somebody else, so you are watching.",
};

/** The server's other errors name a field or a limit, so their own text says more. */
const OF_SERVER = {
  "no-such-room": "There is no such room on this server, or it has expired.",
  "no-such-code": "No room or tournament has this code.",
  "no-seat": "That link holds no seat in this room.",
  "no-such-person": "This server does not know the person of that link.",
  "no-such-tournament": "There is no such tournament on this server, or it has expired.",
  "no-such-opponent": "This server no longer knows that person.",
  "no-lobby": "This server has no lobby.",
  "not-organiser": "Only the organiser can do that.",
  "not-started": "The tournament has not begun.",
  "tournament-over": "The tournament is over.",
  "too-few-players": "A tournament needs two players at least.",
  "not-entered": "That player is not in the tournament.",
  removed: "The organiser has removed you from this tournament.",
  "disk-full": "The server’s disk is full.",
};

/** @type {(reason: Refusal | { code: string }, otherwise?: string) => Refused} */
export function refused(reason, otherwise = reason.code) {
  /** @type {Record<string, string | ((values: never) => string)>} */
  const all = { ...OF_SESSION, ...OF_SERVER };
  const words = all[reason.code] ?? otherwise;
  const cause = typeof words === "string" ? words : words(/** @type {never} */ (reason));
  return new Refused(cause, reason.code);
}

/** @type {(error: unknown, ...codes: string[]) => boolean} */
export const hasCode = (error, ...codes) =>
  error instanceof Refused && codes.includes(error.code ?? "");
