//! The requests about matches. The page keeps each session as text that it never looks into.

pub mod act;
pub mod files;
mod link;
mod linked_board;
mod players;
mod remedies;
pub mod setup;
pub mod start;
mod summary;
pub mod table;
mod version_1;

use std::time::Duration;

use connect4_session::Session;

pub use self::linked_board::linked_board;
use crate::Result;
use crate::position::WireRules;

pub fn load(session: &str) -> Result<Session> {
    let session = Session::from_json(session)?;
    WireRules::from(session.rules()).checked()?;
    Ok(session)
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}
