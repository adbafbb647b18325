//! The coach against the solver and against a plain search. Time here is counted in work.

mod estimates;
mod hints;
mod oracle;
mod puzzles;
mod reviews;

use std::cell::Cell;
use std::time::Duration;

use connect4_engine::notation::Parser;
use connect4_engine::solver::{Solver, SolverOptions};
use connect4_engine::{Game, Host, Rules};

fn game(rules: Rules, moves: &str) -> Game {
    Parser::new(rules).parse(moves).unwrap()
}

fn board(columns: usize, rows: usize) -> Rules {
    Rules::new(columns, rows, 4).unwrap()
}

fn options() -> SolverOptions {
    SolverOptions::new().with_memory(16 << 20)
}

fn solver(rules: Rules) -> Solver {
    Solver::with_options(rules, &options()).unwrap()
}

/// A host whose clock moves by a step each time that a search reads it, on any machine alike.
struct WorkClock {
    step: Duration,
    now: Cell<Duration>,
}

impl WorkClock {
    fn stepping(step: Duration) -> Self {
        Self { step, now: Cell::default() }
    }

    fn standing() -> Self {
        Self::stepping(Duration::ZERO)
    }
}

impl Host for WorkClock {
    fn now(&self) -> Duration {
        self.now.replace(self.now.get() + self.step)
    }
}
