//! The search, written once over a [`Geometry`](crate::bitboard::Geometry).

mod bounds;
mod children;
mod last_moves;
mod negamax;
mod node;
mod pairing;
mod proof;
mod searcher;
mod team;
mod windows;
mod worker;

pub(super) use bounds::Bounds;
pub(super) use children::{Children, MAX_COLUMNS, columns_of};
pub(super) use negamax::Search;
pub(super) use node::Node;
pub(super) use pairing::up_to_lowest;
pub(crate) use pairing::{CellPairing, follower_score};
pub(super) use proof::Proof;
pub(super) use searcher::{AnySearcher, searcher};
#[cfg(feature = "training")]
pub(super) use {children::column_masks, searcher::Searcher, worker::Cut};
