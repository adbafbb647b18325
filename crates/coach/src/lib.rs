//! A game being studied: hints, analysis, reviews with their reasons and stories, and practice.
//!
//! This crate serves the front ends of `connect4`, which only lay out what it finds. It offers no
//! Rust API, and may change with any version.

#![allow(missing_docs, reason = "every item is hidden")]

mod advice;
mod analysis;
mod coach;
mod grid;
mod hint;
mod kind;
mod line;
mod practice;
mod puzzle;
mod rating;
mod reason;
mod review;
mod story;
mod tactics;
mod timer;
mod words;
mod worth;

#[doc(hidden)]
pub use {
    advice::Advice,
    analysis::Analysis,
    coach::Coach,
    grid::{Square, Threat, threats},
    hint::Hint,
    kind::Kind,
    line::{Appraisal, likely_line},
    practice::{Goal, LESSONS, Lesson, Step, THEMES, Task, ThemedPuzzle, Trial, Wish},
    puzzle::{Attempt, attempt, solution},
    rating::Rating,
    reason::Reason,
    review::{Judgement, Pace, Review, Ruling, Tally},
    story::{KeyMove, Praise, Story},
    tactics::Finish,
    words::{Names, counted, listed},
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
