//! The built-in players, the ladder of levels, and the specs that name players in text.
//!
//! This is a part of `connect4-engine`, which is the crate to depend on. It promises nothing itself.

#![cfg_attr(not(any(feature = "std", test)), no_std)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod greedy;
#[cfg(feature = "std")]
mod level;
#[cfg(feature = "alloc")]
mod mcts;
mod minimax;
#[cfg(feature = "std")]
mod net;
#[cfg(feature = "std")]
mod perfect;
mod random;
#[cfg(feature = "std")]
pub mod spec;

pub use greedy::{Greedy, NotSoGreedy};
#[cfg(feature = "std")]
pub use level::Level;
#[cfg(feature = "alloc")]
pub use mcts::Mcts;
pub use minimax::{Minimax, MinimaxSearch};
#[cfg(feature = "std")]
pub use net::Net;
#[cfg(feature = "std")]
pub use perfect::Perfect;
pub use random::Random;
