//! A player as the referee holds it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use connect4_engine::{Budget, Decision, Game, Player, PlayerError, PlayerErrorKind};

use crate::bots::Bot;

pub enum Contestant {
    Inside(Box<dyn Player + Send>),
    Outside(Box<Bot>),
    /// Stands in for a player that could not start.
    Broken(PlayerError),
}

impl Contestant {
    pub fn broken(cause: &str) -> Self {
        let error = PlayerError::new(PlayerErrorKind::Crash, format!("it cannot start: {cause}"));
        Self::Broken(error)
    }

    pub fn is_broken(&self) -> bool {
        matches!(self, Self::Broken(_))
    }

    /// Whether the player is to forfeit if it cannot start, and has not shown that it can.
    pub fn is_on_trial(&self) -> bool {
        match self {
            Self::Inside(_) => false,
            Self::Outside(bot) => bot.is_on_trial(),
            Self::Broken(_) => true,
        }
    }

    pub fn new_game(&mut self, number: u64, seed: u64) {
        match self {
            Self::Inside(player) => player.new_game(seed),
            Self::Outside(bot) => {
                bot.number_next_game(number);
                bot.new_game(seed);
            }
            Self::Broken(_) => {}
        }
    }

    /// Says that the games to come are single positions.
    pub fn expect_lone_positions(&mut self) {
        if let Self::Outside(bot) = self {
            bot.expect_lone_positions();
        }
    }

    /// A panic is the player's crash, and not the run's.
    #[inline]
    pub fn choose(&mut self, game: &Game, budget: &Budget<'_>) -> Result<Decision, PlayerError> {
        match self {
            Self::Inside(player) => catch_unwind(AssertUnwindSafe(|| player.choose(game, budget)))
                .unwrap_or_else(|_| Err(PlayerError::new(PlayerErrorKind::Crash, "it panicked"))),
            Self::Outside(bot) => bot.choose(game, budget),
            Self::Broken(error) => Err(error.clone()),
        }
    }

    /// How much of the time for the last move went into starting and loading.
    pub fn take_startup(&mut self) -> Duration {
        match self {
            Self::Inside(_) | Self::Broken(_) => Duration::ZERO,
            Self::Outside(bot) => bot.take_startup(),
        }
    }
}
