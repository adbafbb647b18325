//! The ladder of opponents.

mod fallible;
#[cfg(test)]
mod tests;

use core::time::Duration;

use self::fallible::Fallible;
use super::tactics::urgent_columns;
use super::{Mcts, Minimax, Perfect};
use crate::rng::Rng;
use crate::solver::Solver;
use crate::{Budget, Decision, Game, Player, PlayerError, Rules};

const MOVE_TIME: Duration = Duration::from_secs(1);

/// The levels below perfect play. `cargo xtask bench levels` measures the steps between them.
const LADDER: [Fallible; Level::MAX as usize - 1] = [
    Fallible::new(1, 150, 0.7),
    Fallible::new(1, 100, 0.2),
    Fallible::new(2, 130, 0.0),
    Fallible::new(3, 60, 0.0),
    Fallible::new(5, 40, 0.0),
    Fallible::new(7, 22, 0.0),
    Fallible::new(16, 10, 0.0),
];

/// Plays for the top level where the solver runs out of time.
const UNDERSTUDY: Fallible = Fallible::new(Minimax::MAX_DEPTH, 0, 0.0);

/// Each level's simulations, where it falls back on MCTS.
const SIMULATIONS: [u64; Level::MAX as usize] = [4, 30, 100, 400, 2000, 10_000, 60_000, 1_000_000];

/// An opponent for people, from level 1, which a child can beat, to level 8, which is perfect.
///
/// Every level takes a win and makes a block. Lower ones see less far and judge less well, and the
/// seed varies their play. A level answers within a second, or within its budget's time if that is
/// less; other limits would change its strength, and are ignored.
///
/// ```
/// use connect4_engine::{Budget, Game, Player, players::Level};
///
/// let mut opponent = Level::new(3).unwrap();
/// opponent.new_game(7);
/// let mut game = Game::default();
/// game.play(opponent.choose(&game, &Budget::new())?.column())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Level {
    number: u8,
    mcts: Mcts,
    /// Made when it is first needed, since its table is large.
    perfect: Option<(Rules, Perfect)>,
    rng: Rng,
}

impl Level {
    /// The highest level.
    pub const MAX: u8 = 8;

    /// The level with this number, from 1 to [`Self::MAX`].
    pub fn new(number: u8) -> Option<Self> {
        let is_valid = (1..=Self::MAX).contains(&number);
        is_valid.then(|| Self { number, mcts: Mcts::new(), perfect: None, rng: Rng::new(0) })
    }

    /// Whether the solver takes these rules, so that the ladder can lead up to perfect play.
    /// If not, every level falls back on [`Mcts`].
    pub fn uses_solver(rules: Rules) -> bool {
        Solver::check_rules(rules).is_ok()
    }

    /// The perfect move, if the solver finds it within `budget`.
    fn solve(&mut self, game: &Game, budget: &Budget<'_>) -> Option<Decision> {
        let rules = game.rules();
        self.perfect.take_if(|(made_for, _)| *made_for != rules);
        if self.perfect.is_none() {
            self.perfect = Some((rules, Perfect::new(rules).ok()?));
        }
        let (_, perfect) = self.perfect.as_mut()?;
        perfect.new_game(self.rng.bits());
        perfect.choose(game, budget).ok().filter(|decision| decision.evaluation().is_some())
    }
}

impl Player for Level {
    fn choose(&mut self, game: &Game, budget: &Budget<'_>) -> Result<Decision, PlayerError> {
        let time = budget.within_clock(game).time().map_or(MOVE_TIME, |time| time.min(MOVE_TIME));
        let within = |time| Budget::new().with_time(time).with_host(budget.host());
        let index = usize::from(self.number - 1);
        if !Self::uses_solver(game.rules()) {
            return self.mcts.choose(game, &within(time).with_nodes(SIMULATIONS[index]));
        }
        if let Some(fallible) = LADDER.get(index) {
            return fallible.choose(game, &within(time), &mut self.rng);
        }
        // A move that is forced needs no solver, which could take all its time over it.
        let is_forced = urgent_columns(game).len() == 1;
        let reserve = time / 10;
        match if is_forced { None } else { self.solve(game, &within(time - reserve)) } {
            Some(decision) => Ok(decision),
            None => UNDERSTUDY.choose(game, &within(reserve), &mut self.rng),
        }
    }

    fn new_game(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
        self.mcts.new_game(self.rng.bits());
    }
}
