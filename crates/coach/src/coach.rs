use std::sync::{Mutex, PoisonError};

use connect4_engine::solver::{Solver, SolverError, SolverOptions};
use connect4_engine::{Column, Game, Host, PlayerError, Rules};

use crate::{Analysis, Hint, Pace, Reason, Review};

/// Keeps the solver, with its book and its table, for a front end whose rules may change.
///
/// It takes no memory until it is first asked, since most games never ask.
#[derive(Default)]
pub struct Coach {
    options: SolverOptions,
    /// For the rules last asked about.
    solver: Mutex<Option<Solver>>,
}

impl Coach {
    pub fn new(options: SolverOptions) -> Self {
        Self { options, solver: Mutex::new(None) }
    }

    /// A solver that shares what the earlier ones have proved.
    pub fn solver(&self, rules: Rules) -> Result<Solver, SolverError> {
        Solver::check_rules(rules)?;
        let mut kept = self.solver.lock().unwrap_or_else(PoisonError::into_inner);
        // The old table is freed before the new one is made.
        let solver = match kept.take().filter(|solver| solver.rules() == rules) {
            Some(solver) => solver,
            None => Solver::with_options(rules, &self.options)?,
        };
        Ok(kept.insert(solver).fork())
    }

    /// The same, or none for rules that the solver does not take.
    pub fn solver_if_any(&self, rules: Rules) -> Result<Option<Solver>, SolverError> {
        Solver::check_rules(rules).ok().map(|()| self.solver(rules)).transpose()
    }

    /// Why playing `column` is bad, with as much as the solver can add for somebody who is waiting.
    pub fn reason(
        &self,
        before: &Game,
        column: Column,
        host: &dyn Host,
    ) -> Result<Option<Reason>, SolverError> {
        let mut solver = self.solver_if_any(before.rules())?;
        let mut reason =
            Review::of_move(solver.as_mut(), before, column, host)?.reason(before.ply());
        if let Some((reason, solver)) = reason.as_mut().zip(solver.as_mut()) {
            reason.deepen(solver, &Pace::Interactive.reason_budget(host))?;
        }
        Ok(reason)
    }

    /// A good move within a second, on any board.
    pub fn hint(&self, game: &Game, host: &dyn Host) -> Result<Hint, PlayerError> {
        self.hint_after(Analysis::new(game), host)
    }

    /// The same, where an analysis has already proved something.
    pub fn hint_after(&self, analysis: Analysis, host: &dyn Host) -> Result<Hint, PlayerError> {
        Hint::find(self.solver(analysis.game().rules()).ok(), analysis, host)
    }
}
