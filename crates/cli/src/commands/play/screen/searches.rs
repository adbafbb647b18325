//! The coach's long searches, each on a thread of its own.

use std::time::Duration;

use connect4_coach::{Analysis, Pace, Review};
use connect4_engine::solver::Solver;
use connect4_engine::{Game, Host};
use connect4_session::Situation;

use crate::commands::play::job::Growing;

/// The time for each column in each pass, so that an easy column need not wait for a hard one.
/// A pass ends with as long again for estimates of the columns that are left.
const PASSES: [Duration; 3] =
    [Duration::from_millis(100), Duration::from_secs(1), Duration::from_secs(10)];

pub fn analyse(game: &Game, mut solver: Solver) -> Growing<Analysis> {
    Growing::start(Analysis::new(game), move |mut analysis, host, send| {
        for time in PASSES {
            for column in analysis.unsolved() {
                if host.should_stop() || analysis.solve(&mut solver, column, time, host).is_err() {
                    return;
                }
                send(analysis.clone());
            }
            analysis.estimate(time, host);
            send(analysis.clone());
        }
    })
}

pub fn review(situation: &Situation, mut solver: Solver) -> Growing<Review> {
    let review = Review::new(situation.game(), situation.given());
    Growing::start(review, move |mut review, host, send| {
        // The solver was made for this game's rules, so it has no cause to fail.
        let _ = review.finish(&mut solver, Pace::Interactive, host, |review| send(review.clone()));
    })
}
