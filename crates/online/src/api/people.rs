//! People, who keep their seats and their games from room to room.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{OwnState, OwnTournament, Rung, Sought, State};

#[derive(Clone, Debug, Default, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Naming {
    /// What the person is called in a room, unless they give another name there.
    pub name: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Newcomer {
    /// What the person is called in a room, unless they give another name there.
    pub name: Option<String>,
    /// Whether a program plays for this person. It is shown wherever the name is, and never changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot: Option<bool>,
}

#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewPerson {
    pub person: String,
    /// The person's secret, which is told only once.
    pub token: String,
}

#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Me {
    pub person: String,
    pub name: Option<String>,
    /// Those where it is the person's turn come first, and then the latest. Of those whose game
    /// has ended, there are as many as a person may have open rooms.
    pub rooms: Vec<OwnState>,
    /// The rooms in which games have ended, also those that have expired.
    pub games: Vec<Played>,
    pub bot: bool,
    /// The rooms in which a seat is kept for the person.
    pub challenges: Vec<State>,
    /// Those that the person plays in or has set up, and then those that ended within a day.
    pub tournaments: Vec<OwnTournament>,
    /// The ids of the person's seeks that are waiting.
    pub seeks: Vec<String>,
    /// Null until the person has played a rated game.
    pub rating: Option<Rung>,
}

#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Played {
    pub room: String,
    pub seat: usize,
    /// How many of its games the server keeps.
    pub games: usize,
}

/// An event of a person's stream. Later versions may add kinds.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum PersonEvent {
    /// The first event.
    Me(Box<Me>),
    Room(Box<OwnState>),
    Expired {
        room: String,
    },
    /// A seat is kept for the person, while the status is `waiting`.
    Challenge(Box<State>),
    Tournament(Box<OwnTournament>),
    /// A seek has ended: with a room, or without one if it was withdrawn or has lapsed.
    Seek(Sought),
}
