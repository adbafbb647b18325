//! What every player is asked, and what it answers.

mod budget;
mod clock;
mod decision;
mod error;
mod host;

pub use budget::Budget;
pub use clock::ClockReading;
pub use decision::{Decision, Evaluation};
pub use error::{PlayerError, PlayerErrorKind};
pub use host::{Host, Progress};

use crate::Game;

/// A program that chooses moves.
///
/// ```
/// use connect4_engine::{Budget, Decision, Game, Player, PlayerError};
///
/// struct Leftmost;
///
/// impl Player for Leftmost {
///     fn choose(&mut self, game: &Game, _: &Budget) -> Result<Decision, PlayerError> {
///         Decision::ranked(game.legal_columns().iter())
///     }
/// }
///
/// assert_eq!(Leftmost.choose(&Game::default(), &Budget::new())?.column().number(), 1);
/// # Ok::<(), PlayerError>(())
/// ```
pub trait Player {
    /// Chooses a move for the side to move. A search that is told to stop gives its best so far.
    fn choose(&mut self, game: &Game, budget: &Budget<'_>) -> Result<Decision, PlayerError>;

    /// Starts a new game, whose random choices all follow from `seed`.
    fn new_game(&mut self, seed: u64) {
        let _ = seed;
    }
}

macro_rules! forward_player {
    ($pointer:ty) => {
        impl<P: Player + ?Sized> Player for $pointer {
            #[inline]
            fn choose(
                &mut self,
                game: &Game,
                budget: &Budget<'_>,
            ) -> Result<Decision, PlayerError> {
                (**self).choose(game, budget)
            }

            #[inline]
            fn new_game(&mut self, seed: u64) {
                (**self).new_game(seed);
            }
        }
    };
}

forward_player!(&mut P);
#[cfg(feature = "alloc")]
forward_player!(alloc::boxed::Box<P>);
