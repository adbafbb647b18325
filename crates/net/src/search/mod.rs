//! The search that the net guides. `tree` is the search itself, and `root` and `comparison` put it to use.

mod comparison;
mod order;
mod root;
mod searcher;
mod table;
mod tree;

pub use comparison::Candidate;
pub use root::Found;
pub use searcher::Searcher;
pub use tree::{MAX_DEPTH, PLY, PROVED, Search};
