use connect4_rules::{
    Budget, Column, Decision, Evaluation, Game, Player, PlayerError, PlayerErrorKind, Rng, Rules,
};
use connect4_solver::{Solver, SolverError};

use super::Minimax;

/// Enough to see the nearest threats, and quick enough to run after the budget is spent.
const FALLBACK_NODES: u64 = 10_000;

/// Plays the fastest win, else a draw, else the slowest loss. The seed picks among equal moves.
///
/// It has no limit of its own, so on a large board it may think for very long. If its budget runs
/// out first, it plays the move of a short minimax search and reports no evaluation.
#[derive(Debug)]
pub struct Perfect {
    solver: Solver,
    rng: Rng,
}

impl Perfect {
    /// A perfect player with a default solver of its own.
    pub fn new(rules: Rules) -> Result<Self, SolverError> {
        Solver::new(rules).map(Self::with_solver)
    }

    /// A perfect player that asks `solver`.
    pub fn with_solver(solver: Solver) -> Self {
        Self { solver, rng: Rng::new(0) }
    }
}

impl Player for Perfect {
    fn choose(&mut self, game: &Game, budget: &Budget<'_>) -> Result<Decision, PlayerError> {
        let mut order: Vec<Column> = game.legal_columns().iter().collect();
        self.rng.shuffle(&mut order);
        let nodes_before = self.solver.nodes();
        let decision = match self.solver.first_best(game, &order, &budget.within_clock(game)) {
            Ok((score, column)) => {
                Decision::ranked(column)?.with_evaluation(Evaluation::Proven(score.outlook(game)))
            }
            Err(SolverError::Stopped { .. }) => {
                let guess =
                    Minimax::new().choose(game, &Budget::new().with_nodes(FALLBACK_NODES))?;
                Decision::new(guess.column())
            }
            Err(error) => {
                return Err(PlayerError::new(PlayerErrorKind::Unsupported, error.to_string()));
            }
        };
        Ok(decision.with_nodes(self.solver.nodes() - nodes_before))
    }

    fn new_game(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }
}
