//! The built-in players. Each plays as if seeded with 0 until
//! [`Player::new_game`](crate::Player::new_game) gives it a seed.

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
mod tactics;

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
pub use tactics::assisted_columns;
