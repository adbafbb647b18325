//! The coach against the solver and against a plain search. Time here is counted in work.

mod checker;
mod estimates;
mod exercises;
mod hints;
mod lessons;
mod oracle;
mod puzzles;
mod ratings;
mod reasons;
mod reviews;
mod stories;

use std::cell::Cell;
use std::time::Duration;

use connect4_coach::{Pace, Review};
use connect4_engine::notation::Parser;
use connect4_engine::solver::{Solver, SolverOptions};
use connect4_engine::{Column, Game, Host, Rules, derive_seed};

fn game(rules: Rules, moves: &str) -> Game {
    Parser::new(rules).parse(moves).unwrap()
}

fn numbers(columns: &[Column]) -> Vec<usize> {
    columns.iter().map(|column| column.number()).collect()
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

/// A whole game, in which a win is seldom overlooked and a block now and then.
fn careless_game(rules: Rules, seed: u64) -> Game {
    let mut game = Game::new(rules);
    while !game.is_over() {
        let draw = derive_seed(seed, game.ply() as u64) as usize;
        let urgent = [game.to_move(), rules.seat_after(game.to_move())]
            .map(|seat| game.winning_columns(seat));
        let urgent =
            urgent.into_iter().find(|columns| !columns.is_empty() && !draw.is_multiple_of(16));
        let columns: Vec<_> = urgent.unwrap_or(game.legal_columns()).iter().collect();
        game.play(columns[draw / 16 % columns.len()]).unwrap();
    }
    game
}

fn reviewed(game: &Game, given: usize, solver: &mut Solver) -> Review {
    let mut review = Review::new(game, given);
    review.finish(solver, Pace::Exact(None), &WorkClock::standing(), |_| ()).unwrap();
    review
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
