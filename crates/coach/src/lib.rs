//! A game being studied: hints, analysis, reviews and the play of puzzles.
//!
//! This crate serves the front ends of `connect4`, which only lay out what it finds. It offers no
//! Rust API, and may change with any version.

#![allow(missing_docs, reason = "every item is hidden")]

mod analysis;
mod coach;
mod hint;
mod line;
mod puzzle;
mod review;
mod timer;
mod worth;

#[doc(hidden)]
pub use {
    analysis::Analysis,
    coach::Coach,
    hint::Hint,
    line::{Appraisal, likely_line},
    puzzle::{Attempt, attempt, solution},
    review::{Judgement, Pace, Review, Ruling, Tally},
    worth::Worth,
};

use std::time::Duration;

use connect4_engine::solver::SolverError;
use connect4_engine::{Column, ColumnSet, Game, net};

/// Whether `time` is better spent on an estimate than on a proof that is unlikely to come.
fn is_for_the_net(game: &Game, time: Duration) -> bool {
    net::check_rules(game.rules()).is_ok() && !net::is_within_reach(game, time)
}

/// The one of `columns` that is nearest the centre, which breaks every tie between equal moves.
fn most_central(game: &Game, columns: ColumnSet) -> Option<Column> {
    game.rules().columns_from_centre().find(|&column| columns.contains(column))
}

fn after(game: &Game, column: Column) -> Result<Game, SolverError> {
    let mut game = game.clone();
    game.play(column)?;
    Ok(game)
}

/// Running out of time is an answer here, and no error.
fn in_time<T>(result: Result<T, SolverError>) -> Result<Option<T>, SolverError> {
    match result {
        Err(SolverError::Stopped { .. }) => Ok(None),
        result => result.map(Some),
    }
}
