// Generated from crates/online by `UPDATE_EXPECT=1 cargo test -p connect4-online`.

declare namespace Api {
type NewRoom = { columns?: number | null, rows?: number | null,
/**
 * The discs in a winning line, which must fit the board.
 */
connect?: number | null, seats?: number | null,
/**
 * Each player's time for a game, and what a move adds.
 */
clock?: string | null,
/**
 * Seat 1 places this many discs, of both colours, and seat 2 then chooses a colour.
 */
swap?: number | null, name?: string | null, seat?: SeatWish | null,
/**
 * A person to challenge, for whom the other seat is kept. They join, or they `decline`.
 */
opponent?: string | null,
/**
 * Whether its games count for the ladder. It then has two seats, which only people can take.
 */
rated?: boolean | null,
/**
 * Whether the lobby lists it.
 */
public?: boolean | null, };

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
reaction: Reacted | null, rated: boolean,
/**
 * For whom the free seat is kept, until they take it.
 */
challenge: Challenge | null,
/**
 * Only a tournament's room has it.
 */
pairing: RoomPairing | null, };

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
asked: boolean, bot: boolean, };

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
reaction: Reacted | null, rated: boolean,
/**
 * For whom the free seat is kept, until they take it.
 */
challenge: Challenge | null,
/**
 * Only a tournament's room has it.
 */
pairing: RoomPairing | null, };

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
 * Those where it is the person's turn come first, and then the latest. Of those whose game
 * has ended, there are as many as a person may have open rooms.
 */
rooms: Array<OwnState>,
/**
 * The rooms in which games have ended, also those that have expired.
 */
games: Array<Played>, bot: boolean,
/**
 * The rooms in which a seat is kept for the person.
 */
challenges: Array<State>,
/**
 * Those that the person plays in or has set up, and then those that ended within a day.
 */
tournaments: Array<OwnTournament>,
/**
 * The ids of the person's seeks that are waiting.
 */
seeks: Array<string>,
/**
 * Null until the person has played a rated game.
 */
rating: Rung | null, };

type Played = { room: string, seat: number,
/**
 * How many of its games the server keeps.
 */
games: number, };

type PersonEvent = { "kind": "me" } & Me | { "kind": "room" } & OwnState | { "kind": "expired", room: string, } | { "kind": "challenge" } & State | { "kind": "tournament" } & OwnTournament | { "kind": "seek" } & Sought;

type Settings = { columns: number, rows: number, connect: number, seats: number, clock: string | null, swap: number | null, };

type Challenge = { declined: boolean, person: string, name: string | null, bot: boolean, };

type RoomPairing = { tournament: string, round: number,
/**
 * Its games. Any further ones are a knockout's play-off.
 */
games: number,
/**
 * By seat, from the games that have ended.
 */
points: [Points, Points],
/**
 * Whether no further game will be played.
 */
ended: boolean,
/**
 * How long the seat to move has before it loses by not moving, if that can happen now.
 */
forfeit_ms: number | null,
/**
 * How long it is until the next game begins by itself.
 */
next_game_ms: number | null, };

type NewTournament = { name: string, format: Format,
/**
 * Only for a Swiss. Without it, the number of players at the start decides.
 */
rounds?: number | null,
/**
 * Only for an arena, which lasts 30 minutes without it.
 */
duration?: string | null,
/**
 * The games of each pairing.
 */
games?: number | null, columns?: number | null, rows?: number | null, connect?: number | null, seats?: number | null, clock?: string | null, swap?: number | null,
/**
 * Whether its games count for the ladder.
 */
rated?: boolean | null,
/**
 * Whether the lobby lists it.
 */
public?: boolean | null, };

type OpenedTournament = { tournament: string,
/**
 * The link at which people join.
 */
url: string,
/**
 * It stands for the tournament in any route.
 */
code: string, };

type TournamentAct = { "action": "start", } | { "action": "set-result", room: string, points: [Points, Points], } | { "action": "remove", person: string, } | { "action": "finish", } | { "action": "withdraw", };

type Heading = { tournament: string, name: string, format: Format, status: Status,
/**
 * It is 0 before the start. An arena counts each time that it pairs players.
 */
round: number,
/**
 * Null for an arena. Before the start it follows the number of players.
 */
rounds: number | null, duration_ms: number | null,
/**
 * The games of each pairing.
 */
games: number, rated: boolean, public: boolean,
/**
 * Whether somebody new may join now.
 */
joinable: boolean,
/**
 * How many have joined, without those who were removed.
 */
players: number, columns: number, rows: number, connect: number, seats: number, clock: string | null, swap: number | null, };

type Tournament = { code: string,
/**
 * It grows with each change.
 */
version: number,
/**
 * The person who set it up.
 */
organiser: string,
/**
 * For how much longer an arena that is under way pairs players, to within a second.
 */
remaining_ms: number | null,
/**
 * By round, and within a round by table.
 */
pairings: Array<Pairing>,
/**
 * By rank. Before the start they are in the order in which people joined.
 */
standings: Array<Standing>, tournament: string, name: string, format: Format, status: Status,
/**
 * It is 0 before the start. An arena counts each time that it pairs players.
 */
round: number,
/**
 * Null for an arena. Before the start it follows the number of players.
 */
rounds: number | null, duration_ms: number | null,
/**
 * The games of each pairing.
 */
games: number, rated: boolean, public: boolean,
/**
 * Whether somebody new may join now.
 */
joinable: boolean,
/**
 * How many have joined, without those who were removed.
 */
players: number, columns: number, rows: number, connect: number, seats: number, clock: string | null, swap: number | null, };

type Pairing = { round: number,
/**
 * From 1. In a knockout, the winners of tables 1 and 2 meet at table 1, and so on.
 */
table: number,
/**
 * In the order of the room's seats. A bye has one person.
 */
people: Array<string>,
/**
 * Null for a bye, and where a player had left before the round.
 */
room: string | null,
/**
 * Null until the pairing has ended.
 */
points: Array<Points> | null,
/**
 * The person who won it, and so goes on in a knockout.
 */
winner: string | null,
/**
 * Null if its games alone settled it.
 */
decided_by: Decider | null, };

type Standing = { person: string,
/**
 * No two players of a tournament have the same.
 */
name: string, bot: boolean,
/**
 * From 1. No two players share one.
 */
rank: number, points: Points,
/**
 * The sum of the opponents' points. Only a Swiss has it.
 */
buchholz: Points | null,
/**
 * The sum of the opponents' points, each times the share that was won from that opponent.
 */
sonneborn_berger: number,
/**
 * The pairings that have ended, with byes.
 */
played: number, status: Attendance, };

type OwnTournament = { organises: boolean,
/**
 * Null for an organiser who has not joined.
 */
standing: Standing | null,
/**
 * The latest pairing. While its `points` are null, its `room` is the one to play in.
 */
pairing: Pairing | null,
/**
 * The name of the opponent in that pairing.
 */
opponent: string | null,
/**
 * The room of the latest pairing that had one.
 */
last_room: string | null,
/**
 * The names of those whom the player may meet next, where that is known: one in a round
 * robin, and one or two in a knockout.
 */
next: Array<string>, tournament: string, name: string, format: Format, status: Status,
/**
 * It is 0 before the start. An arena counts each time that it pairs players.
 */
round: number,
/**
 * Null for an arena. Before the start it follows the number of players.
 */
rounds: number | null, duration_ms: number | null,
/**
 * The games of each pairing.
 */
games: number, rated: boolean, public: boolean,
/**
 * Whether somebody new may join now.
 */
joinable: boolean,
/**
 * How many have joined, without those who were removed.
 */
players: number, columns: number, rows: number, connect: number, seats: number, clock: string | null, swap: number | null, };

type WallEvent = { "kind": "tournament" } & Tournament | { "kind": "room" } & State | { "kind": "expired", room: string, };

type Format = "swiss" | "round-robin" | "knockout" | "arena";

type Attendance = "active" | "absent" | "withdrawn" | "removed";

type Decider = "play-off" | "discs" | "lot" | "forfeit" | "organiser" | "cut-short";

type Points = number;

type Sought = { seek: string,
/**
 * Null while nobody else wants that game.
 */
room: string | null, };

type Lobby = { seeks: Array<Seek>,
/**
 * Those that are there to take challenges.
 */
bots: Array<Member>,
/**
 * The public ones that are not over.
 */
tournaments: Array<Heading>,
/**
 * The public rooms that wait for a player or have a game under way.
 */
games: Array<State>, };

type Seek = { seek: string, rated: boolean, person: string, name: string | null, bot: boolean, columns: number, rows: number, connect: number, seats: number, clock: string | null, swap: number | null, };

type Member = { person: string, name: string | null, bot: boolean, };

type Ladder = {
/**
 * The best 200 of those who have played a rated game.
 */
ratings: Array<Rung>, };

type Rung = { rank: number,
/**
 * By Glicko-2, from 1500.
 */
rating: number, deviation: number,
/**
 * Whether the rating is still a first impression.
 */
provisional: boolean, games: number, person: string, name: string | null, bot: boolean, };
}
