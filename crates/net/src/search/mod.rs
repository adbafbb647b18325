//! The search that the net guides: a Monte Carlo tree search, whose playouts are the net's guesses.
//!
//! `tree` is the search itself, over the `entry` of each position. `root` and `comparison` put it
//! to use.

mod comparison;
mod entry;
mod moves;
mod root;
mod searcher;
mod table;
mod tree;
mod value;

pub use comparison::Candidate;
pub use root::Found;
pub use searcher::Searcher;
pub use tree::Search;
pub use value::Value;
