//! People, who keep their seats and their games from room to room.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::OwnState;

#[derive(Clone, Debug, Default, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Naming {
    /// What the person is called in a room, unless they give another name there.
    pub name: Option<String>,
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
    /// Those where it is the person's turn come first, and then the latest.
    pub rooms: Vec<OwnState>,
    /// The rooms in which games have ended, also those that have expired.
    pub games: Vec<Played>,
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
    Me(Me),
    Room(Box<OwnState>),
    Expired {
        room: String,
    },
}
