//! One learned evaluation for every board that the solver takes, and the search that uses it.
//!
//! To learn how it works, read `shape`, `inputs`, `forward`, `search` and `estimate`, in that order.
//!
//! This is a part of `connect4-engine`, which is the crate to depend on. It promises nothing itself.

#![allow(missing_docs)]

mod effort;
mod estimate;
pub mod forward;
pub mod inputs;
pub mod lane;
pub mod search;
pub mod shape;
#[cfg(test)]
mod tests;
mod vector;
pub mod weights;

pub use effort::{effort, is_within_reach, table_bytes};
pub use estimate::{Estimate, estimate_columns};
pub use shape::{UnknownRules, check_rules, is_needed};
pub use vector::{Kernel, best_kernel};
