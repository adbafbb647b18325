//! Connect Four bots in any language, tournaments between them, and grades against perfect play.
//!
//! ```
//! use connect4_arena::{Entrant, Factory, Openings, Tournament};
//! use connect4_engine::{Rules, players::Random};
//! use std::sync::atomic::AtomicBool;
//!
//! let entrants = [
//!     Entrant::from_spec(&"greedy".parse()?, &Factory::new()),
//!     Entrant::new("mine", |_rules| Ok(Box::new(Random::new()))),
//! ];
//! let tournament =
//!     Tournament::new(Rules::STANDARD, entrants).with_games(100).with_openings(Openings::random());
//! let standings = tournament.run(&AtomicBool::new(false), |_status| {})?;
//! assert!(standings.players()[0].elo() > standings.players()[1].elo());
//! println!("{standings}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A run plays on threads of its own. The calling thread only polls the
//! [`Host`](connect4_engine::Host) and reports the [`Status`].

mod boards;
#[allow(missing_docs, reason = "`inner` promises nothing")]
mod bots;
#[allow(missing_docs, reason = "`inner` promises nothing")]
mod contestant;
mod entrant;
mod error;
#[allow(missing_docs, reason = "`inner` promises nothing")]
mod files;
mod grade;
mod jobs;
mod rating;
mod standings;
mod text;
mod tournament;

pub use bots::Factory;
pub use entrant::Entrant;
pub use error::ArenaError;
pub use grade::{Grade, Grading};
pub use jobs::{Stage, Status};
pub use standings::{SprtVerdict, Standing, Standings};
pub use tournament::{Openings, Tournament};

/// What the `connect4` command needs to confine bots and to mark a class.
///
/// These names, and the methods that take or give them, may change with any version.
pub mod inner {
    pub use crate::bots::{
        Confinement, Entry, PYTHON, Preparer, Ran, Spare, Submission, Timing, command_words,
    };
    pub use crate::contestant::Contestant;
    pub use crate::files::*;
    pub use crate::grade::{Exam, PositionSet, Questions};
    pub use crate::standings::Report;
    pub use crate::text::{as_cell, printable};
}
