//! Keeps players between their moves, so that an outside bot is started once for a game.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use connect4_engine::{Game, Player};

use crate::Result;
use crate::position::MAX_SEATS;

/// Names one player in one game. In another game it is made afresh, and so runs its newest code.
#[derive(PartialEq)]
pub struct Engagement {
    pub match_started: Duration,
    pub game_index: usize,
    pub name: String,
    pub spec: String,
}

#[derive(Default)]
pub struct IdlePlayers {
    /// The longest idle is first.
    idle: Mutex<Vec<Idle>>,
}

struct Idle {
    engagement: Engagement,
    player: Box<dyn Player + Send>,
    last_asked: Game,
}

impl IdlePlayers {
    /// Puts `question` to a player, whom `build` makes if need be. `seed` serves if the game is
    /// new to it.
    pub fn ask<T>(
        &self,
        engagement: Engagement,
        build: impl FnOnce() -> Result<Box<dyn Player + Send>>,
        game: &Game,
        seed: u64,
        question: impl FnOnce(&mut dyn Player) -> Result<T>,
    ) -> Result<T> {
        let kept = {
            let mut idle = self.idle();
            idle.retain(|idle| idle.last_asked.rules() == game.rules());
            let index = idle.iter().position(|idle| idle.engagement == engagement);
            let kept = index.map(|index| idle.remove(index));
            idle.retain(|idle| idle.engagement.name != engagement.name);
            kept
        };
        let continues = kept.as_ref().is_some_and(|Idle { last_asked, .. }| {
            game.ply() >= last_asked.ply() && game.moves().starts_with(last_asked.moves())
        });
        let mut player = kept.map_or_else(build, |idle| Ok(idle.player))?;
        if !continues {
            player.new_game(seed);
        }
        // A player that fails is dropped here, and made afresh for its next move.
        let answer = question(&mut *player)?;

        let mut idle = self.idle();
        if idle.len() == MAX_SEATS {
            idle.remove(0);
        }
        idle.push(Idle { engagement, player, last_asked: game.clone() });
        Ok(answer)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Idle>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
