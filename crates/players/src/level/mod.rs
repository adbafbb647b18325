//! The ladder of opponents.

mod fallible;
#[cfg(test)]
mod tests;

use core::time::Duration;

use connect4_rules::{Budget, Decision, Game, Player, PlayerError, Rng, Rules, urgent_columns};
use connect4_solver::Solver;

use self::fallible::Fallible;
use super::{Mcts, Minimax, Net, Perfect};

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

/// The first level that the net plays on large boards.
const FIRST_NET_LEVEL: u8 = 2;
/// The nodes and the blur of each level from there to the last but one.
const NET_LADDER: [(u64, i32); (Level::MAX - FIRST_NET_LEVEL) as usize] =
    [(10, 100), (10, 56), (10, 38), (10, 22), (24, 14), (150, 8)];

/// Plays for the top level where the solver runs out of time, by rules that the net cannot play.
const UNDERSTUDY: Fallible = Fallible::new(Minimax::MAX_DEPTH, 0, 0.0);

/// Each level's simulations, where it falls back on MCTS.
const SIMULATIONS: [u64; Level::MAX as usize] = [4, 30, 100, 400, 2000, 10_000, 60_000, 1_000_000];

/// An opponent for people, from level 1, which a child can beat, to level 8, which is perfect.
/// On larger boards than the standard one, level 8 is the [`Net`] wherever that can play.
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
    net: Net,
    /// Made when it is first needed, since its table is large.
    perfect: Option<(Rules, Perfect)>,
    rng: Rng,
}

impl Level {
    /// The highest level.
    pub const MAX: u8 = 8;

    /// The level with this number, from 1 to [`Self::MAX`].
    pub fn new(number: u8) -> Option<Self> {
        let net = match net_rung(number) {
            Some((_, blur)) => Net::new().with_solver(false).blurred(blur),
            None => Net::new(),
        };
        let level = Self { number, mcts: Mcts::new(), net, perfect: None, rng: Rng::new(0) };
        (1..=Self::MAX).contains(&number).then_some(level)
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
        let capped = |budget: &Budget<'_>| budget.time().unwrap_or(MOVE_TIME).min(MOVE_TIME);
        let (most, time) = (capped(budget), capped(&budget.within_clock(game)));
        let within = |time| Budget::new().with_time(time).with_host(budget.host());
        let index = usize::from(self.number - 1);
        if !Self::uses_solver(game.rules()) {
            return self.mcts.choose(game, &within(time).with_nodes(SIMULATIONS[index]));
        }
        if connect4_net::is_needed(game.rules()) && self.number >= FIRST_NET_LEVEL {
            let limits = match (net_rung(self.number), budget.clock()) {
                (Some((nodes, _)), _) => within(time).with_nodes(nodes),
                (None, Some(clock)) => within(most).with_clock(clock),
                (None, None) => within(most),
            };
            return self.net.choose(game, &limits);
        }
        // The net's ladder reaches higher, so it starts a step up to keep its steps short.
        if let Some(fallible) =
            LADDER.get(index + usize::from(connect4_net::is_needed(game.rules())))
        {
            return fallible.choose(game, &within(time), &mut self.rng);
        }
        // A move that is forced needs no solver, which could take all its time over it.
        let is_forced = urgent_columns(game).len() == 1;
        let reserve = time / 10;
        match if is_forced { None } else { self.solve(game, &within(time - reserve)) } {
            Some(decision) => Ok(decision),
            None if Net::can_play(game.rules()) => self.net.choose(game, &within(reserve)),
            None => UNDERSTUDY.choose(game, &within(reserve), &mut self.rng),
        }
    }

    fn new_game(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
        self.mcts.new_game(self.rng.bits());
        self.net.new_game(seed);
    }
}

fn net_rung(level: u8) -> Option<(u64, i32)> {
    NET_LADDER.get(usize::from(level.checked_sub(FIRST_NET_LEVEL)?)).copied()
}
