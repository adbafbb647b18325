//! What the routes under `/api/v1` take and give. The doc comments become the OpenAPI document.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A room to open. Every field is optional.
#[derive(Clone, Debug, Default, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    /// The seat's secret, which is told only once.
    pub token: String,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Joining {
    pub name: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Seated {
    pub seat: usize,
    /// The seat's secret, which is told only once.
    pub token: String,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Act {
    pub action: Verb,
    /// For a move, from 1.
    #[schema(minimum = 1, maximum = 26)]
    pub column: Option<usize>,
    /// The turn that this answers. A move must name it, and any other action may.
    pub turn: Option<u64>,
    /// For `react`.
    pub reaction: Option<Reaction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Verb {
    Move,
    Resign,
    OfferDraw,
    OfferUndo,
    OfferRematch,
    Accept,
    Decline,
    Swap,
    Stay,
    React,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Reaction {
    Hello,
    GoodMove,
    Oops,
    Thanks,
    GoodGame,
}

/// A room as it stands. Seats and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct State {
    pub room: String,
    /// It stands for the room in any route, until every seat is taken.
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
    pub winner: Option<usize>,
    /// `connect`, `draw`, `resign`, `agreed` or `timeout`.
    pub end: Option<String>,
    /// By seat.
    pub players: Vec<Player>,
    /// The last one that was sent.
    pub reaction: Option<Reacted>,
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
    /// Whether a stream of events is open with this seat's token.
    pub connected: bool,
    /// Whether this seat has yet to answer the offer.
    pub asked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Offer {
    pub kind: OfferKind,
    pub seat: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum OfferKind {
    Draw,
    Undo,
    Rematch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reacted {
    pub kind: Reaction,
    pub seat: usize,
    /// The room's version that it made.
    pub version: u64,
}

#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Error {
    pub error: String,
}

impl From<Verb> for Act {
    fn from(action: Verb) -> Self {
        Self { action, column: None, turn: None, reaction: None }
    }
}

impl Act {
    pub fn play(column: usize, turn: u64) -> Self {
        Self { column: Some(column), turn: Some(turn), ..Verb::Move.into() }
    }
}

#[test]
fn the_pages_types_are_those_of_the_api() {
    use ts_rs::{Config, TS};

    let config = Config::new().with_large_int("number");
    macro_rules! declared {
        ($($name:ty),*) => { [$(<$name>::decl(&config)),*].join("\n\n") };
    }
    let types = declared!(
        NewRoom, SeatWish, Chance, Opened, Seated, Act, Verb, Reaction, State, Status, Player,
        Offer, OfferKind, Reacted
    );
    let heading =
        "// Generated from crates/online by `UPDATE_EXPECT=1 cargo test -p connect4-online`.";
    let text = format!("{heading}\n\ndeclare namespace Api {{\n{types}\n}}\n");
    let trimmed: String = text.lines().map(|line| line.trim_end().to_owned() + "\n").collect();
    expect_test::expect_file!["../../web/rooms.d.ts"].assert_eq(&trimmed);
}
