use connect4_net::UnknownRules;
use connect4_rules::{Player, Rules};
use connect4_solver::SolverError;

use super::{PlayerKind, PlayerSpec};
use crate::{Greedy, Level, Mcts, Minimax, Net, NotSoGreedy, Perfect, Random};

/// Why the engine cannot make the player that a spec names.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// People make their moves through a front end.
    #[error("a person cannot play here: name a computer player, such as mcts or level:3")]
    Person,
    /// Outside programs are started by `connect4-arena`.
    #[error("an outside program cannot play here: name a built-in player, such as mcts or level:3")]
    Outside,
    /// `perfect` needs a solver, which cannot be had for these rules.
    #[error("perfect cannot play: {0}")]
    Solver(SolverError),
    /// `net` has not learned these rules.
    #[error("{}", UnknownRules(*.0))]
    Net(Rules),
}

impl PlayerSpec {
    /// Makes the built-in player that the spec names, for games by `rules`.
    pub fn build(&self, rules: Rules) -> Result<Box<dyn Player + Send>, BuildError> {
        Ok(match self.kind {
            PlayerKind::Random => Box::new(Random::new()),
            PlayerKind::Greedy => Box::new(Greedy::new()),
            PlayerKind::NotSoGreedy { difficulty } => {
                Box::new(set(NotSoGreedy::new(), difficulty, NotSoGreedy::with_difficulty))
            }
            PlayerKind::Minimax { depth, time, randomness } => {
                let player = set(Minimax::new(), depth, Minimax::with_depth);
                let player = set(player, time, Minimax::with_time);
                Box::new(set(player, randomness, Minimax::with_randomness))
            }
            PlayerKind::Mcts { time, simulations, exploration, proofs } => {
                let player = set(Mcts::new(), time, Mcts::with_time);
                let player = set(player, simulations, Mcts::with_simulations);
                let player = set(player, exploration, Mcts::with_exploration);
                Box::new(set(player, proofs, Mcts::with_proofs))
            }
            PlayerKind::Net { .. } if !Net::can_play(rules) => return Err(BuildError::Net(rules)),
            PlayerKind::Net { time, nodes, solver, threads } => {
                let player = set(Net::new(), time, Net::with_time);
                let player = set(player, nodes, Net::with_nodes);
                let player = set(player, threads, Net::with_threads);
                Box::new(set(player, solver, Net::with_solver))
            }
            PlayerKind::Perfect => Box::new(Perfect::new(rules).map_err(BuildError::Solver)?),
            PlayerKind::Level { number } => {
                Box::new(Level::new(number).expect("parsing checked the level's number"))
            }
            PlayerKind::Human | PlayerKind::Assisted => return Err(BuildError::Person),
            PlayerKind::Exec { .. }
            | PlayerKind::Ugi { .. }
            | PlayerKind::Kaggle { .. }
            | PlayerKind::Matlab { .. }
            | PlayerKind::Bot { .. } => return Err(BuildError::Outside),
        })
    }
}

/// Applies an option if the spec set it.
fn set<P, T>(player: P, option: Option<T>, with: fn(P, T) -> P) -> P {
    option.into_iter().fold(player, with)
}
