//! Tournaments between people and bots.

use connect4_club::{Attendance, Decider, Format, Points};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Settings, State, Status};

/// A tournament to set up. The settings of its games are those of a room, which has two seats.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(deny_unknown_fields)]
pub struct NewTournament {
    pub name: String,
    pub format: Format,
    /// Only for a Swiss. Without it, the number of players at the start decides.
    #[schema(minimum = 1, maximum = 50)]
    pub rounds: Option<usize>,
    /// Only for an arena, which lasts 30 minutes without it.
    #[schema(example = "45m")]
    pub duration: Option<String>,
    /// The games of each pairing.
    #[schema(minimum = 1, maximum = 20, default = 2)]
    pub games: Option<usize>,
    pub columns: Option<usize>,
    pub rows: Option<usize>,
    pub connect: Option<usize>,
    #[schema(minimum = 2, maximum = 2)]
    pub seats: Option<usize>,
    #[schema(example = "2m+2s")]
    pub clock: Option<String>,
    pub swap: Option<usize>,
    /// Whether its games count for the ladder.
    pub rated: Option<bool>,
    /// Whether the lobby lists it.
    pub public: Option<bool>,
}

#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpenedTournament {
    pub tournament: String,
    /// The link at which people join.
    pub url: String,
    /// It stands for the tournament in any route.
    pub code: String,
}

/// All but `withdraw` are the organiser's.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "action", rename_all = "kebab-case", deny_unknown_fields)]
pub enum TournamentAct {
    Start {},
    /// Corrects the result of the pairing in `room`, and ends that pairing if it is under way.
    SetResult {
        room: String,
        points: [Points; 2],
    },
    Remove {
        person: String,
    },
    /// Ends the tournament now. The games that have ended count.
    Finish {},
    Withdraw {},
}

/// What all that is told of a tournament begins with.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Heading {
    pub tournament: String,
    pub name: String,
    pub format: Format,
    pub status: Status,
    /// It is 0 before the start. An arena counts each time that it pairs players.
    pub round: usize,
    /// Null for an arena. Before the start it follows the number of players.
    pub rounds: Option<usize>,
    pub duration_ms: Option<u64>,
    /// The games of each pairing.
    pub games: usize,
    #[serde(flatten)]
    pub settings: Settings,
    pub rated: bool,
    pub public: bool,
    /// Whether somebody new may join now.
    pub joinable: bool,
    /// How many have joined, without those who were removed.
    pub players: usize,
}

/// A tournament as it stands.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tournament {
    #[serde(flatten)]
    pub heading: Heading,
    pub code: String,
    /// It grows with each change.
    pub version: u64,
    /// The person who set it up.
    pub organiser: String,
    /// For how much longer an arena that is under way pairs players, to within a second.
    pub remaining_ms: Option<u64>,
    /// By round, and within a round by table.
    pub pairings: Vec<Pairing>,
    /// By rank. Before the start they are in the order in which people joined.
    pub standings: Vec<Standing>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pairing {
    pub round: usize,
    /// From 1. In a knockout, the winners of tables 1 and 2 meet at table 1, and so on.
    pub table: usize,
    /// In the order of the room's seats. A bye has one person.
    pub people: Vec<String>,
    /// Null for a bye, and where a player had left before the round.
    pub room: Option<String>,
    /// Null until the pairing has ended.
    pub points: Option<Vec<Points>>,
    /// The person who won it, and so goes on in a knockout.
    pub winner: Option<String>,
    /// Null if its games alone settled it.
    pub decided_by: Option<Decider>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standing {
    pub person: String,
    /// No two players of a tournament have the same.
    pub name: String,
    pub bot: bool,
    /// From 1. No two players share one.
    pub rank: usize,
    pub points: Points,
    /// The sum of the opponents' points. Only a Swiss has it.
    pub buchholz: Option<Points>,
    /// The sum of the opponents' points, each times the share that was won from that opponent.
    pub sonneborn_berger: f64,
    /// The pairings that have ended, with byes.
    pub played: usize,
    pub status: Attendance,
}

/// A tournament as it stands for one of its players, or for its organiser.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OwnTournament {
    #[serde(flatten)]
    pub heading: Heading,
    pub organises: bool,
    /// Null for an organiser who has not joined.
    pub standing: Option<Standing>,
    /// The latest pairing. While its `points` are null, its `room` is the one to play in.
    pub pairing: Option<Pairing>,
    /// The name of the opponent in that pairing.
    pub opponent: Option<String>,
    /// The room of the latest pairing that had one.
    pub last_room: Option<String>,
    /// The names of those whom the player may meet next, where that is known: one in a round
    /// robin, and one or two in a knockout.
    pub next: Vec<String>,
}

/// An event of a tournament's stream with `?boards`.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum WallEvent<'a> {
    Tournament(&'a Tournament),
    Room(&'a State),
    Expired { room: String },
}
