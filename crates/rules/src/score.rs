use core::fmt;
use core::ops::Neg;

use crate::Game;

/// The value of a two-player position with perfect play, for the side to move.
///
/// A draw is 0. If the game ends in a win with `p` discs on a board of `n` cells, the winner's score
/// is `(n + 2 - p) / 2` rounded down and the loser's is its negative, so sooner wins score higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i16);

impl Score {
    /// The score of a drawn position.
    pub const DRAW: Self = Self(0);

    /// The score with this value.
    pub const fn new(value: i16) -> Self {
        Self(value)
    }

    /// The score as a number.
    pub const fn value(self) -> i16 {
        self.0
    }

    /// What the score means for the side to move in `game`.
    ///
    /// ```
    /// use connect4_engine::{Game, Score};
    ///
    /// assert_eq!(Score::new(1).outlook(&Game::default()).to_string(), "win in 21");
    /// ```
    pub fn outlook(self, game: &Game) -> Outlook {
        let empty = game.rules().cells() - game.ply();
        let spare = usize::from(self.0.unsigned_abs());
        match self.0 {
            0 => Outlook::Draw,
            1.. => Outlook::Win((empty.div_ceil(2) + 1).saturating_sub(spare)),
            _ => Outlook::Loss((empty / 2 + 1).saturating_sub(spare)),
        }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A proven result for the side to move. It prints as "win in 5", "draw" or "loss in 3".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outlook {
    /// The side to move wins within this many moves of its own.
    Win(usize),
    /// Neither side can force a win.
    Draw,
    /// The opponent wins within this many moves of its own.
    Loss(usize),
}

impl fmt::Display for Outlook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(moves) => write!(f, "win in {moves}"),
            Self::Draw => f.write_str("draw"),
            Self::Loss(moves) => write!(f, "loss in {moves}"),
        }
    }
}
