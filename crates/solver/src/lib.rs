//! The exact solver, with its opening books, checkpoints and puzzles.
//!
//! To learn how it works, start with `Node` and `pairing_bounds` in `connect4-rules`. Then read
//! `search`, `children`, `table`, `order`, `guide` and `root`, in that order.
//!
//! This is a part of `connect4-engine`, which is the crate to depend on. It promises nothing itself.

#![allow(clippy::new_without_default)]

mod book;
mod book_builder;
mod checkpoint;
#[allow(missing_docs)]
pub mod children;
#[allow(missing_docs)]
pub mod cpu;
mod error;
#[allow(missing_docs)]
pub mod guide;
#[allow(missing_docs)]
pub mod lanes;
#[allow(missing_docs)]
pub mod meter;
mod options;
#[allow(missing_docs)]
pub mod order;
pub mod puzzle;
mod review;
#[allow(missing_docs)]
pub mod root;
#[allow(missing_docs)]
pub mod search;
mod solver;
#[allow(missing_docs)]
pub mod table;
#[cfg(test)]
mod tests;

pub use book::{Book, BookError};
pub use book_builder::BookBuilder;
pub use checkpoint::{Checkpoint, CheckpointError, read_proofs};
pub use error::SolverError;
pub use options::SolverOptions;
pub use review::{MoveReview, Verdict};
pub use solver::Solver;
