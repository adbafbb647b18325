//! One thread's search for one question, written once for every board and instruction set.
//!
//! `negamax` is the search. Its large nodes go through `deliberation`, which makes room for
//! `advice` and for `team` work.

mod advice;
mod deliberation;
mod familiarity;
mod last_moves;
mod negamax;
mod proof;
mod team;

pub use deliberation::Path;
pub use negamax::*;
pub use proof::{Proof, Recorder};
