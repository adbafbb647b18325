//! Tournaments between people: who meets whom, what a pairing's games add up to, and the table.
//!
//! This crate serves `connect4 serve`. It offers no Rust API, and may change with any version. It
//! does no I/O and reads no clock: whoever acts says what time it is.
//!
//! A *player* is counted from 0 in the order of joining. A *seat* is 0 or 1 within one pairing.

#![allow(missing_docs, reason = "the crate promises nothing")]

mod formats;
mod matching;
mod pairing;
mod plan;
mod points;
mod series;
mod standings;
mod tournament;

pub use pairing::{Pairing, Stoppage};
pub use plan::{Format, Plan, PlanError};
pub use points::Points;
pub use series::{Decider, GameResult, Outcome, Series};
pub use standings::Standing;
pub use tournament::{Attendance, Entrant, Objection, Stage, Tournament};
