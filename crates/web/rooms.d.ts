// Generated from crates/online by `UPDATE_EXPECT=1 cargo test -p connect4-online`.

declare namespace Api {
type NewRoom = { columns: number | null, rows: number | null,
/**
 * The discs in a winning line, which must fit the board.
 */
connect: number | null, seats: number | null,
/**
 * Each player's time for a game, and what a move adds.
 */
clock: string | null,
/**
 * Seat 1 places this many discs, of both colours, and seat 2 then chooses a colour.
 */
swap: number | null, name: string | null, seat: SeatWish | null, };

type SeatWish = number | Chance;

type Chance = "random";

type Opened = { room: string,
/**
 * The link to send to the other players.
 */
url: string, seat: number,
/**
 * The seat's secret. Only a person can have it told again, by joining again.
 */
token: string, };

type Joining = { name: string | null,
/**
 * A seat's token. The person who joins gets that seat too, in place of a free one.
 */
token: string | null, };

type Seated = { seat: number,
/**
 * The seat's secret. Only a person can have it told again, by joining again.
 */
token: string, };

type State = { room: string,
/**
 * It stands for the room in any route, and is told until every seat is taken.
 */
code: string | null,
/**
 * It grows with each change.
 */
version: number, game: number,
/**
 * It grows by one with each move, undo and rematch.
 */
turn: number, status: Status, columns: number, rows: number, connect: number, clock: string | null, swap: number | null, moves: Array<number>,
/**
 * The seat that the game waits for.
 */
to_move: number | null,
/**
 * Whether that seat has to answer `swap` or `stay`.
 */
choosing_side: boolean,
/**
 * Whether that seat's clock is running. The clocks start with the first move.
 */
clock_running: boolean, offer: Offer | null,
/**
 * The seat that declined or withdrew the last offer, until something else happens in the game.
 */
offer_ended_by: number | null, winner: number | null,
/**
 * `connect`, `draw`, `resign`, `agreed`, `timeout`, `aborted` or `abandoned`.
 */
end: string | null,
/**
 * By seat.
 */
players: Array<Player>,
/**
 * The last one that was sent.
 */
reaction: Reacted | null, };

type Status = "waiting" | "playing" | "over";

type Player = {
/**
 * Null while the seat is free.
 */
name: string | null,
/**
 * It is 1 for whoever has the first player's discs in this game.
 */
disc: number, clock_ms: number | null, wins: number,
/**
 * Whether a stream of events is open for this seat, or for a person who holds it.
 */
connected: boolean,
/**
 * Whether there has been no such stream, and no request, for the server's away time.
 */
away: boolean,
/**
 * Whether this seat has yet to answer the offer.
 */
asked: boolean, };

type Offer = { kind: OfferKind, seat: number, };

type Reacted = { kind: Reaction, seat: number,
/**
 * The room's version that it made.
 */
version: number, };

type OwnState = {
/**
 * Null for a spectator.
 */
seat: number | null, my_turn: boolean,
/**
 * Only with `?session`. It serves this program's own front ends, and may change with any version.
 */
session?: SessionCopy, room: string,
/**
 * It stands for the room in any route, and is told until every seat is taken.
 */
code: string | null,
/**
 * It grows with each change.
 */
version: number, game: number,
/**
 * It grows by one with each move, undo and rematch.
 */
turn: number, status: Status, columns: number, rows: number, connect: number, clock: string | null, swap: number | null, moves: Array<number>,
/**
 * The seat that the game waits for.
 */
to_move: number | null,
/**
 * Whether that seat has to answer `swap` or `stay`.
 */
choosing_side: boolean,
/**
 * Whether that seat's clock is running. The clocks start with the first move.
 */
clock_running: boolean, offer: Offer | null,
/**
 * The seat that declined or withdrew the last offer, until something else happens in the game.
 */
offer_ended_by: number | null, winner: number | null,
/**
 * `connect`, `draw`, `resign`, `agreed`, `timeout`, `aborted` or `abandoned`.
 */
end: string | null,
/**
 * By seat.
 */
players: Array<Player>,
/**
 * The last one that was sent.
 */
reaction: Reacted | null, };

type SessionCopy = { session: string, venue: Venue,
/**
 * The session's own time, in milliseconds.
 */
now: number, };

type NewPerson = { person: string,
/**
 * The person's secret, which is told only once.
 */
token: string, };

type Me = { person: string, name: string | null,
/**
 * Those where it is the person's turn come first, and then the latest.
 */
rooms: Array<OwnState>,
/**
 * The rooms in which games have ended, also those that have expired.
 */
games: Array<Played>, };

type Played = { room: string, seat: number,
/**
 * How many of its games the server keeps.
 */
games: number, };

type PersonEvent = { "kind": "me" } & Me | { "kind": "room" } & OwnState | { "kind": "expired", room: string, };
}
