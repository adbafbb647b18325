//! Rooms, and what is done in them.

use connect4_club::Points;
use connect4_session::{Action, OfferKind, Reaction, Venue};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Member;

/// A room to open. Every field is optional.
#[derive(Clone, Debug, Default, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(deny_unknown_fields)]
pub struct NewRoom {
    #[schema(minimum = 1, maximum = 26, default = 7)]
    pub columns: Option<usize>,
    #[schema(minimum = 1, maximum = 26, default = 6)]
    pub rows: Option<usize>,
    /// The discs in a winning line, which must fit the board.
    #[schema(minimum = 1, maximum = 26, default = 4)]
    pub connect: Option<usize>,
    #[schema(minimum = 2, maximum = 4, default = 2)]
    pub seats: Option<usize>,
    /// Each player's time for a game, and what a move adds.
    #[schema(example = "5m+3s")]
    pub clock: Option<String>,
    /// Seat 1 places this many discs, of both colours, and seat 2 then chooses a colour.
    #[schema(minimum = 1)]
    pub swap: Option<usize>,
    pub name: Option<String>,
    pub seat: Option<SeatWish>,
    /// A person to challenge, for whom the other seat is kept. They join, or they `decline`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<String>,
    /// Whether its games count for the ladder. It then has two seats, which only people can take.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rated: Option<bool>,
    /// Whether the lobby lists it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub public: Option<bool>,
}

/// What game is played, with every default filled in.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Settings {
    pub columns: usize,
    pub rows: usize,
    pub connect: usize,
    pub seats: usize,
    pub clock: Option<String>,
    pub swap: Option<usize>,
}

/// The seat to take. Seat 1 starts the first game, and is the default.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged, expecting = "a seat is a number or \"random\"")]
pub enum SeatWish {
    Number(usize),
    Chance(Chance),
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Chance {
    Random,
}

#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opened {
    pub room: String,
    /// The link to send to the other players.
    pub url: String,
    pub seat: usize,
    /// The seat's secret. Only a person can have it told again, by joining again.
    pub token: String,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Joining {
    pub name: Option<String>,
    /// A seat's token. The person who joins gets that seat too, in place of a free one.
    pub token: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Seated {
    pub seat: usize,
    /// The seat's secret. Only a person can have it told again, by joining again.
    pub token: String,
}

#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
pub struct Act {
    #[serde(flatten)]
    pub action: Action,
    /// The turn that this answers. A move must name it, and any other action may.
    pub turn: Option<u64>,
}

impl Act {
    /// Serde cannot refuse unknown fields beside a flattened one.
    pub const FIELDS: [&str; 4] = ["action", "column", "turn", "reaction"];
}

/// A room as it stands. Seats and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct State {
    pub room: String,
    /// It stands for the room in any route, and is told until every seat is taken.
    pub code: Option<String>,
    /// It grows with each change.
    pub version: u64,
    pub game: usize,
    /// It grows by one with each move, undo and rematch.
    pub turn: u64,
    pub status: Status,
    pub columns: usize,
    pub rows: usize,
    pub connect: usize,
    pub clock: Option<String>,
    pub swap: Option<usize>,
    pub moves: Vec<usize>,
    /// The seat that the game waits for.
    pub to_move: Option<usize>,
    /// Whether that seat has to answer `swap` or `stay`.
    pub choosing_side: bool,
    /// Whether that seat's clock is running. The clocks start with the first move.
    pub clock_running: bool,
    pub offer: Option<Offer>,
    /// The seat that declined or withdrew the last offer, until something else happens in the game.
    pub offer_ended_by: Option<usize>,
    pub winner: Option<usize>,
    /// `connect`, `draw`, `resign`, `agreed`, `timeout`, `aborted` or `abandoned`.
    pub end: Option<String>,
    /// By seat.
    pub players: Vec<Player>,
    /// The last one that was sent.
    pub reaction: Option<Reacted>,
    #[serde(default)]
    pub rated: bool,
    /// For whom the free seat is kept, until they take it.
    pub challenge: Option<Challenge>,
    /// Only a tournament's room has it.
    pub pairing: Option<RoomPairing>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Challenge {
    #[serde(flatten)]
    pub member: Member,
    pub declined: bool,
}

/// The pairing that is played in a room.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoomPairing {
    pub tournament: String,
    pub round: usize,
    /// Its games. Any further ones are a knockout's play-off.
    pub games: usize,
    /// By seat, from the games that have ended.
    pub points: [Points; 2],
    /// Whether no further game will be played.
    pub ended: bool,
    /// How long the seat to move has before it loses by not moving, if that can happen now.
    pub forfeit_ms: Option<u64>,
    /// How long it is until the next game begins by itself.
    pub next_game_ms: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Waiting,
    Playing,
    Over,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Player {
    /// Null while the seat is free.
    pub name: Option<String>,
    /// It is 1 for whoever has the first player's discs in this game.
    pub disc: usize,
    pub clock_ms: Option<u64>,
    pub wins: usize,
    /// Whether a stream of events is open for this seat, or for a person who holds it.
    pub connected: bool,
    /// Whether there has been no such stream, and no request, for the server's away time.
    pub away: bool,
    /// Whether this seat has yet to answer the offer.
    pub asked: bool,
    #[serde(default)]
    pub bot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Offer {
    pub kind: OfferKind,
    pub seat: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reacted {
    pub kind: Reaction,
    pub seat: usize,
    /// The room's version that it made.
    pub version: u64,
}

/// A room as it stands for whoever asks.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OwnState {
    #[serde(flatten)]
    pub state: State,
    /// Null for a spectator.
    pub seat: Option<usize>,
    pub my_turn: bool,
    /// Only with `?session`. It serves this program's own front ends, and may change with any version.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    #[cfg_attr(test, ts(optional))]
    pub session: Option<SessionCopy>,
}

/// All that a front end needs in order to show a room as it shows a game at one screen.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SessionCopy {
    pub session: String,
    pub venue: Venue,
    /// The session's own time, in milliseconds.
    pub now: u64,
}
