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
 * The seat's secret, which is told only once.
 */
token: string, };

type Seated = { seat: number,
/**
 * The seat's secret, which is told only once.
 */
token: string, };

type Act = { action: Verb,
/**
 * For a move, from 1.
 */
column: number | null,
/**
 * The turn that this answers. A move must name it, and any other action may.
 */
turn: number | null,
/**
 * For `react`.
 */
reaction: Reaction | null, };

type Verb = "move" | "resign" | "offer-draw" | "offer-undo" | "offer-rematch" | "accept" | "decline" | "swap" | "stay" | "react";

type Reaction = "hello" | "good-move" | "oops" | "thanks" | "good-game";

type State = { room: string,
/**
 * It stands for the room in any route, until every seat is taken.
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
clock_running: boolean, offer: Offer | null, winner: number | null,
/**
 * `connect`, `draw`, `resign`, `agreed` or `timeout`.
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
 * Whether a stream of events is open with this seat's token.
 */
connected: boolean,
/**
 * Whether this seat has yet to answer the offer.
 */
asked: boolean, };

type Offer = { kind: OfferKind, seat: number, };

type OfferKind = "draw" | "undo" | "rematch";

type Reacted = { kind: Reaction, seat: number,
/**
 * The room's version that it made.
 */
version: number, };
}
