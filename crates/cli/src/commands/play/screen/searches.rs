//! The coach's long searches, each on a thread of its own.

use std::time::Duration;

use connect4_coach::{Analysis, Pace, Review, Story};
use connect4_engine::solver::Solver;
use connect4_engine::{Game, Host};
use connect4_session::Situation;

use super::mode::Study;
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
            analysis.estimate(time, 1, host);
            send(analysis.clone());
        }
    })
}

/// Without a solver, only the short reasons are found.
pub fn review(situation: &Situation, mut solver: Option<Solver>) -> Growing<Study> {
    let (review, (end, winner)) =
        (Review::new(situation.game(), situation.given()), situation.conclusion());
    Growing::start(Study::of(review), move |Study { mut review, .. }, host, send| {
        let progress = |review: &Review| send(Study::of(review.clone()));
        // The solver was made for this game's rules, so it has no cause to fail.
        let _ =
            solver.as_mut().map(|solver| review.finish(solver, Pace::Interactive, host, progress));
        review.give_up_all();
        let mut story = Story::of(&review, end, winner);
        let budget = Pace::Interactive.reason_budget(host);
        let _ = solver.as_mut().map(|solver| story.deepen(solver, &budget));
        let mut study = Study { story: Some(story), ..Study::of(review) };
        send(study.clone());
        study.reasons = study.review.reasons(solver.as_mut(), &budget).unwrap_or_default();
        send(study);
    })
}
