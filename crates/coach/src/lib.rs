//! A game being studied: hints, analysis, reviews with their reasons and stories, and practice.
//!
//! This crate serves the front ends of `connect4`, which only lay out what it finds. It offers no
//! Rust API, and may change with any version.

#![allow(missing_docs, reason = "the crate promises nothing")]

mod advice;
mod analysis;
mod coach;
mod deep;
mod hint;
mod kind;
mod line;
mod practice;
mod puzzle;
mod rating;
mod reason;
mod review;
mod showing;
mod story;
mod tactics;
mod timer;
mod trial_grid;
mod words;
mod worth;

pub use advice::Advice;
pub use analysis::Analysis;
pub use coach::Coach;
pub use hint::Hint;
pub use kind::Kind;
pub use line::{Appraisal, likely_line};
pub use practice::{Goal, LESSONS, Lesson, Step, THEMES, Task, ThemedPuzzle, Trial, Wish};
pub use puzzle::{Attempt, attempt, solution};
pub use rating::Rating;
pub use reason::Reason;
pub use review::{Judgement, Pace, Review, Ruling, Tally};
pub use showing::{Comment, Mark, Showing};
pub use story::{KeyMove, Praise, Story};
pub use tactics::Finish;
pub use trial_grid::{Square, Threat, threats};
pub use words::{Names, counted, listed};
pub use worth::Worth;

use std::time::Duration;

use connect4_engine::solver::SolverError;
use connect4_engine::{Column, ColumnSet, Game};

/// Whether `time` is better spent on an estimate than on a proof that is unlikely to come.
fn is_for_the_net(game: &Game, time: Duration) -> bool {
    connect4_net::check_rules(game.rules()).is_ok() && !connect4_net::is_within_reach(game, time)
}

/// The one of `columns` that is nearest the centre, which breaks every tie between equal moves.
fn most_central(game: &Game, columns: ColumnSet) -> Option<Column> {
    game.rules().columns_from_centre().find(|&column| columns.contains(column))
}

/// Running out of time is an answer here, and no error.
fn in_time<T>(result: Result<T, SolverError>) -> Result<Option<T>, SolverError> {
    match result {
        Err(SolverError::Stopped { .. }) => Ok(None),
        result => result.map(Some),
    }
}
