//! One thread's search for one question, written once for every board and instruction set.

mod last_moves;
mod negamax;
mod proof;
mod team;

pub use negamax::*;
pub use proof::{Proof, Recorder};
pub use team::{Claims, Teamwork};
