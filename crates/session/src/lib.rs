//! People and programs at a board: the match, its clocks, the swap, offers, undo and variations.
//!
//! This crate serves the front ends of `connect4`. It offers no Rust API, and may change with any
//! version. It does no I/O and reads no clock: whoever acts says what time it is.
//!
//! A *player* is a place in the match, counted from 0, and never changes. A *seat* is a place in
//! one game's order of play, and so a colour of disc.

#![allow(missing_docs, reason = "the crate promises nothing")]

mod action;
mod games_file;
mod participant;
mod refusal;
mod round;
mod session;
mod setup;
mod situation;
mod step;
mod stopwatch;
mod stored;
mod study;
mod swap;
mod tree;
mod venue;
mod view;

pub use action::{Action, Event, Offer, OfferKind, Reaction};
pub use games_file::{FiledSession, Origin, SessionReader};
pub use participant::Participant;
pub use refusal::Refusal;
pub use round::{Round, Variation};
pub use session::Session;
pub use setup::{Setup, SetupError};
pub use situation::{Ending, Situation, Stage};
pub use step::Fault;
pub use stopwatch::milliseconds;
pub use stored::LoadError;
pub use study::{Study, StudyError};
pub use tree::NodeId;
pub use venue::{Presence, Venue};
pub use view::{GameResult, Phase, PlayerView, View};
