//! Monte Carlo tree search.

mod conclusion;
mod exploration;
mod search;
#[cfg(test)]
mod tests;
mod tree;

use core::time::Duration;

use connect4_rules::position::Position;
use connect4_rules::{
    Budget, Decision, Game, Player, PlayerError, PlayerErrorKind, Rng, Rules, urgent_columns,
    with_empty_position,
};

use self::exploration::Exploration;
use self::search::Search;
use self::tree::Tree;

const DEFAULT_TIME: Duration = Duration::from_secs(1);
const LEAST_TIME: Duration = Duration::from_millis(10);
const DEFAULT_MEMORY: usize = 256 << 20;
/// About how many moves are played between two polls of the host, whatever the board.
const MOVES_PER_POLL: usize = 2048;

/// Monte Carlo tree search by UCT with random playouts, for any number of players.
///
/// It always takes a win in one, and otherwise blocks one. The search ends early when the result
/// is proven or the move is forced.
///
/// ```
/// use connect4_engine::{Budget, Game, Player, players::Mcts};
///
/// let decision = Mcts::new().with_simulations(1000).choose(&Game::default(), &Budget::new())?;
/// assert_eq!(decision.nodes(), Some(1000));
/// # Ok::<(), connect4_engine::PlayerError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mcts {
    time: Option<Duration>,
    simulations: Option<u64>,
    exploration: Exploration,
    proofs: bool,
    tree: Tree,
    rng: Rng,
}

impl Mcts {
    /// A player that thinks for a second, unless it is given another limit.
    pub fn new() -> Self {
        Self {
            time: None,
            simulations: None,
            exploration: Exploration::new(core::f64::consts::SQRT_2),
            proofs: true,
            tree: Tree::new(DEFAULT_MEMORY),
            rng: Rng::new(0),
        }
    }

    /// Limits the time for a move. Less than 10 ms counts as 10 ms.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time.max(LEAST_TIME)), ..self }
    }

    /// Limits the simulations for a move. With a time as well, the first limit reached counts.
    #[must_use]
    pub fn with_simulations(self, simulations: u64) -> Self {
        Self { simulations: Some(simulations), ..self }
    }

    /// Sets the weight of exploration, for results from 0 to 1. The default is the root of 2.
    #[must_use]
    pub fn with_exploration(self, exploration: f64) -> Self {
        Self { exploration: Exploration::new(exploration), ..self }
    }

    /// Sets whether proven results are backed up the tree, as they are by default.
    #[must_use]
    pub fn with_proofs(self, proofs: bool) -> Self {
        Self { proofs, ..self }
    }

    /// Caps the tree, by default at 256 MiB. A full tree stops growing, and the search goes on.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { tree: Tree::new(bytes), ..self }
    }

    /// Grows the tree from `root`, which is `game`, and counts the simulations.
    fn search(&mut self, root: impl Position, game: &Game, budget: &Budget<'_>) -> u64 {
        let (time, limit) = match (budget.time(), budget.nodes(), self.time, self.simulations) {
            (None, None, None, None) => (Some(DEFAULT_TIME), None),
            (None, None, time, limit) | (time, limit, ..) => (time, limit),
        };
        let time = time.into_iter().fold(*budget, Budget::with_time).within_clock(game).time();
        let host = budget.host();
        let start = host.now();
        let batch = (MOVES_PER_POLL / game.rules().cells()) as u64;
        let candidates = urgent_columns(game);
        // One simulation shows whether a forced move ends the game.
        let limit = if candidates.len() == 1 { 1 } else { limit.unwrap_or(u64::MAX).max(1) };

        self.tree.restart(candidates, &mut self.rng);
        let Self { exploration, proofs, tree, rng, .. } = self;
        let mut search = Search::new(exploration, *proofs, tree, rng, game.rules());
        let mut done = 0;
        loop {
            for _ in 0..batch {
                search.simulate(root.clone());
                done += 1;
                if done == limit || search.is_settled() {
                    return done;
                }
            }
            let late = time.is_some_and(|time| host.now().saturating_sub(start) >= time);
            if late || host.should_stop() {
                return done;
            }
        }
    }
}

impl Default for Mcts {
    fn default() -> Self {
        Self::new()
    }
}

impl Player for Mcts {
    fn choose(&mut self, game: &Game, budget: &Budget<'_>) -> Result<Decision, PlayerError> {
        if game.is_over() {
            return Err(PlayerErrorKind::NoMove.into());
        }
        let simulations = with_empty_position!(game.rules(), Rules::MAX_SEATS, |empty| {
            self.search(empty.after(game.moves()), game, budget)
        });
        Ok(conclusion::decision(&self.tree, game)?.with_nodes(simulations))
    }

    fn new_game(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }
}
