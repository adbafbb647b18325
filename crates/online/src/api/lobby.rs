//! What is public on a server: quick matches, bots, tournaments, games and the ladder.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Heading, Settings, State};

#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sought {
    pub seek: String,
    /// Null while nobody else wants that game.
    pub room: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lobby {
    pub seeks: Vec<Seek>,
    /// Those that are there to take challenges.
    pub bots: Vec<Member>,
    /// The public ones that are not over.
    pub tournaments: Vec<Heading>,
    /// The public rooms that wait for a player or have a game under way.
    pub games: Vec<State>,
}

/// Somebody who waits for a game. A seek with the same `Settings` and `rated` starts it.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Seek {
    pub seek: String,
    #[serde(flatten)]
    pub member: Member,
    #[serde(flatten)]
    pub settings: Settings,
    pub rated: bool,
}

/// A person, as others see them.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Member {
    pub person: String,
    pub name: Option<String>,
    pub bot: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ladder {
    /// The best 200 of those who have played a rated game.
    pub ratings: Vec<Rung>,
}

#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rung {
    pub rank: usize,
    #[serde(flatten)]
    pub member: Member,
    /// By Glicko-2, from 1500.
    pub rating: f64,
    pub deviation: f64,
    /// Whether the rating is still a first impression.
    pub provisional: bool,
    pub games: usize,
}
