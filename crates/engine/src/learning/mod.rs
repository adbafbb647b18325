//! Many two-player games at once, for people who train networks. It serves the Python package.
//!
//! An observation has two bytes for each cell, row by row from the top: whether the disc there is
//! the mover's, and whether it is the opponent's.

#![allow(missing_docs, reason = "the module is hidden")]

mod cache;
mod forest;
mod lanes;
mod position;
mod tree;

pub use forest::{AnswerError, Finding, Forest, Settings, forest};
pub use lanes::{Lanes, lane_bytes, lanes};

use crate::Rules;

/// What the sides to move see, one after another.
#[derive(Default)]
pub struct Observations {
    pub planes: Vec<i8>,
    /// For each column, whether it can be played.
    pub masks: Vec<bool>,
}

/// The place of a cell in a grid. `row` counts from the bottom.
#[inline]
pub fn place(rules: Rules, column: usize, row: usize) -> usize {
    (rules.rows() - 1 - row) * rules.columns() + column
}
