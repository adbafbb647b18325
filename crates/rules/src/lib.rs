//! The rules of the game, what a player is asked and answers, and the positions that searches use.
//!
//! This is a part of `connect4-engine`, which is the crate to depend on. It promises nothing itself.

#![cfg_attr(not(any(feature = "std", test)), no_std)]

#[cfg(feature = "alloc")]
extern crate alloc;

#[allow(missing_docs)]
pub mod bitboard;
mod board;
mod column;
mod game;
#[cfg(feature = "alloc")]
mod r#match;
mod max_sizes;
mod move_value;
#[allow(missing_docs)]
mod node;
pub mod pairing_bounds;
mod play;
mod player;
#[allow(missing_docs)]
pub mod position;
mod random_game;
#[allow(missing_docs)]
mod rng;
mod rules;
mod score;
#[allow(missing_docs)]
mod score_bounds;
mod seat;
#[cfg(feature = "std")]
mod time_control;
mod urgent_moves;

pub use board::{Board, Cell, DIRECTIONS, has_line};
pub use column::{Column, ColumnSet};
pub use game::{Game, MoveError, Outcome};
#[cfg(feature = "alloc")]
pub use r#match::Match;
pub use move_value::MoveValue;
pub use node::Node;
pub use play::{Ending, SeatingError, play_game};
pub use player::*;
pub use random_game::{long_game, random_position};
pub use rng::{Chance, Rng, derive_seed};
pub use rules::{RuleNumbers, Rules, RulesError};
pub use score::{Outlook, Score};
pub use score_bounds::Bounds;
pub use seat::Seat;
#[cfg(feature = "std")]
pub use time_control::{TimeControl, TimeControlError};
pub use urgent_moves::{assisted_columns, urgent_columns};
