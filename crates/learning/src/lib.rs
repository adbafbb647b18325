//! Many two-player games at once, for people who train networks: PUCT search, and batched steps.
//!
//! This crate serves the Python package of `connect4`. It promises nothing itself.

#![allow(missing_docs)]

mod batched_games;
mod cache;
mod forest;
mod observation;
mod tree;

pub use batched_games::{Lanes, lane_bytes, lanes};
pub use forest::{AnswerError, Finding, Forest, forest};
pub use observation::{Observations, place};
pub use tree::Settings;
