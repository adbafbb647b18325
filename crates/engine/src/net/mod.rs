//! One learned evaluation for every board from 4x4 to 10x10, and the search that uses it.
//!
//! [`Net`](crate::players::Net) is its public face. The rest serves this project's own crates.

// To learn how it works, read in this order: position.rs, inputs.rs, forward.rs, search.rs,
// estimate.rs, training/.

#![allow(missing_docs, reason = "the module is hidden")]

mod effort;
mod estimate;
mod forward;
mod inputs;
mod order;
mod position;
mod search;
mod table;
#[cfg(test)]
pub(crate) mod tests;
#[cfg(any(feature = "training", test))]
pub mod training;
mod vector;
mod weights;

pub use effort::is_within_reach;
pub use estimate::{Estimate, estimate_columns};
pub use weights::Weights;
pub(crate) use {
    effort::{effort, table_bytes},
    forward::{Judgement, LOGIT},
    position::{COLUMNS, Grid, Position},
    search::{Found, PLY, Searcher},
    vector::{Kernel, best_kernel},
};

use self::position::{MAX_SIDE, MIN_SIDE};
use crate::Rules;

/// Rules that the net has not learned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the net needs two players, lines of four and a board from {MIN_SIDE}x{MIN_SIDE} to \
    {MAX_SIDE}x{MAX_SIDE}, and this game is {0}"
)]
pub struct UnknownRules(pub Rules);

pub fn check_rules(rules: Rules) -> Result<(), UnknownRules> {
    let fits = [rules.columns(), rules.rows()].iter().all(|n| (MIN_SIDE..=MAX_SIDE).contains(n));
    let is_known = fits && rules.seats() == 2 && rules.connect() == 4;
    if is_known { Ok(()) } else { Err(UnknownRules(rules)) }
}

/// Whether the net knows the rules, and the board is too large for the solver to answer every
/// position while somebody waits.
pub fn is_needed(rules: Rules) -> bool {
    check_rules(rules).is_ok() && rules.cells() > Rules::STANDARD.cells()
}
