//! Tells whether an opening is even, by the best means that the rules allow.

use connect4_engine::players::Mcts;
use connect4_engine::solver::{Solver, SolverError};
use connect4_engine::{Budget, Evaluation, Game, Host, Outlook, Player, Rules, Score};

// Every limit counts nodes, so that a seed gives the same openings on any machine.
const SOLVER_NODES: u64 = 300_000;
/// The solver is no longer asked once it has failed this often without finding an opening.
const SOLVER_TRIES: u32 = 8;
/// Nodes, and how many points the chance may lie from 50%. A glance spares most openings the search.
const NET_SEARCHES: [(u64, u8); 2] = [(1_000, 20), (20_000, 10)];
const SIMULATIONS: u64 = 5_000;
/// On the scale of Elo, where this is a chance of 55% between two.
const LARGEST_LEAD: i32 = 35;

/// What found an opening even.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Judge {
    Solver,
    Net,
    Mcts,
}

impl Judge {
    /// As a results file has it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Solver => "solver",
            Self::Net => "net",
            Self::Mcts => "mcts",
        }
    }

    pub fn of_word(word: &str) -> Option<Self> {
        [Self::Solver, Self::Net, Self::Mcts].into_iter().find(|judge| judge.word() == word)
    }
}

pub(super) struct Balance {
    solver: Option<Solver>,
    solver_tries: u32,
}

impl Balance {
    pub fn new(rules: Rules) -> Result<Self, SolverError> {
        let solver = Solver::check_rules(rules).is_ok().then(|| Solver::new(rules));
        Ok(Self { solver: solver.transpose()?, solver_tries: SOLVER_TRIES })
    }

    /// Who finds `game` even, if it is. The answer means nothing once `host` has asked to stop.
    pub fn judge(&mut self, game: &Game, host: &dyn Host) -> Option<Judge> {
        let budget = Budget::new().with_host(host);
        if let Some(solver) = self.solver.as_mut().filter(|_| self.solver_tries > 0) {
            match is_even_to_solver(solver, game, &budget.with_nodes(SOLVER_NODES)) {
                Ok(false) => return None,
                Ok(true) => {
                    self.solver_tries = SOLVER_TRIES;
                    return Some(Judge::Solver);
                }
                Err(_) => self.solver_tries -= 1,
            }
        }
        match connect4_net::check_rules(game.rules()) {
            Ok(()) => is_even_to_net(game, &budget).then_some(Judge::Net),
            Err(_) => is_even_to_mcts(game, &budget).then_some(Judge::Mcts),
        }
    }
}

fn is_even_to_solver(
    solver: &mut Solver,
    game: &Game,
    budget: &Budget,
) -> Result<bool, SolverError> {
    Ok(!solver.reaches(game, Score::new(2), budget)?
        && solver.reaches(game, Score::new(-1), budget)?)
}

fn is_even_to_net(game: &Game, budget: &Budget) -> bool {
    NET_SEARCHES.into_iter().all(|(nodes, tolerance)| {
        let estimates = connect4_net::estimate_columns(
            game,
            game.legal_columns(),
            &budget.with_nodes(nodes),
            1,
        );
        let best = estimates.into_iter().flatten().map(|(_, estimate)| estimate).max();
        best.is_some_and(|best| best.percent().abs_diff(50) <= tolerance)
    })
}

/// A search tells only the mover's share, so every seat but one is asked in its turn.
fn is_even_to_mcts(game: &Game, budget: &Budget) -> bool {
    let (mut game, mut mcts) = (game.clone(), Mcts::new().with_simulations(SIMULATIONS));
    (1..game.rules().seats()).all(|_| {
        let Ok(decision) = mcts.choose(&game, budget) else { return false };
        let is_even = match decision.evaluation() {
            Some(Evaluation::Estimate(lead)) => lead.abs() <= LARGEST_LEAD,
            other => other == Some(Evaluation::Proven(Outlook::Draw)),
        };
        is_even && game.play(decision.column()).is_ok()
    })
}
