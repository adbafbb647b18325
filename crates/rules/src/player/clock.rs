use core::time::Duration;

use crate::Game;

/// What the clocks show when a player is asked to move.
///
/// ```
/// use connect4_engine::{ClockReading, Game};
/// use std::time::Duration;
///
/// let minute = Duration::from_secs(60);
/// let clock = ClockReading::new(minute, minute, Duration::ZERO);
/// assert!(clock.share(&Game::default()) < minute / 10);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockReading {
    own: Duration,
    opponent: Duration,
    increment: Duration,
}

impl ClockReading {
    /// `opponent` is the time of the player who moves next.
    pub const fn new(own: Duration, opponent: Duration, increment: Duration) -> Self {
        Self { own, opponent, increment }
    }

    /// The time that the mover has left. It loses if it takes longer.
    pub const fn own(&self) -> Duration {
        self.own
    }

    /// The time that the next player has left.
    pub const fn opponent(&self) -> Duration {
        self.opponent
    }

    /// The time that a player gains with each move.
    pub const fn increment(&self) -> Duration {
        self.increment
    }

    /// The time to spend on the move in `game`, so that enough is left to fill the board.
    pub fn share(&self, game: &Game) -> Duration {
        let rules = game.rules();
        let moves_left = (rules.cells() - game.ply()).div_ceil(rules.seats()) as u32;
        // The two spare moves pay for delays around the search.
        self.share_among(moves_left + 2)
    }

    /// The time to spend on one of `moves` moves that the clock has to last for: an even part of
    /// the clock and three quarters of the increment, but at most half of the clock.
    pub fn share_among(&self, moves: u32) -> Duration {
        (self.own / moves.max(1)).saturating_add(self.increment / 4 * 3).min(self.own / 2)
    }
}
