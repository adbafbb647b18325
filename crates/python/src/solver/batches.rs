//! One question about many positions, on several threads.

use std::num::NonZero;
use std::sync::atomic::AtomicBool;
use std::thread;

use connect4_engine::solver::{Solver, SolverError};
use connect4_engine::{Budget, Column, Game};
use connect4_machine::parallel;
use pyo3::prelude::*;

use super::{PySolver, thread_count};
use crate::errors::{invalid, of_solver};
use crate::game::games_of;

impl PySolver {
    /// The answers, in the order of the positions.
    pub(super) fn ask_many<T: Send + Sync>(
        &self,
        positions: &Bound<'_, PyAny>,
        jobs: Option<usize>,
        progress: Option<Py<PyAny>>,
        question: fn(&mut Solver, &Game, &Budget<'_>) -> Result<T, SolverError>,
    ) -> PyResult<Vec<T>> {
        let py = positions.py();
        let rules = self.rules;
        // A game takes 1.5 KB, and its moves a few bytes.
        let moves_of = |(index, game): (usize, PyResult<Game>)| match game? {
            game if game.rules() == rules => Ok(game.moves().into()),
            _ => Err(invalid(format!("positions[{index}] is no game of {rules}"))),
        };
        let games = games_of(positions, "positions", rules)?.enumerate().map(moves_of);
        let games = games.collect::<PyResult<Vec<Box<[Column]>>>>()?;
        let jobs = match jobs {
            Some(jobs) => thread_count("jobs", jobs)?,
            None => thread::available_parallelism().map_or(1, NonZero::get),
        };

        let solvers: Vec<Solver> = (0..jobs.min(games.len())).map(|_| self.spare.fork()).collect();
        let answer = |solver: &mut Solver, index: usize, stop: &AtomicBool| {
            let game = Game::from_moves(rules, games[index].iter().copied()).map_err(invalid)?;
            question(solver, &game, &Budget::new().with_host(stop)).map_err(of_solver)
        };
        let report = |py: Python<'_>, done: usize| {
            py.check_signals()?;
            progress.as_ref().map_or(Ok(()), |progress| progress.call1(py, (done,)).map(drop))
        };
        // A daemon thread may still be here while the interpreter shuts down.
        let watch = |done| Python::try_attach(|py| report(py, done)).unwrap_or(Ok(()));
        py.detach(|| parallel::map(games.len(), solvers, watch, answer))?
    }
}
