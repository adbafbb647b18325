//! The play that is expected from a position.

use std::time::Duration;

use connect4_engine::players::Net;
use connect4_engine::solver::{Solver, SolverError};
use connect4_engine::{Column, Game, Host, Player};

use crate::timer::Timer;
use crate::{Analysis, Reason, in_time};

/// Beyond this many moves, a line that is not proved says little.
const LIKELY_MOVES: usize = 9;

/// `first`, and then the net's play for both sides.
pub fn likely_line(game: &Game, first: Column, time: Duration, host: &dyn Host) -> Vec<Column> {
    let (mut line, mut net, timer) = (game.clone(), Net::new(), Timer::start(time, host));
    let mut next = Some(first);
    for left in (0..LIKELY_MOVES as u32).rev() {
        if next.is_none_or(|column| line.play(column).is_err()) || left == 0 {
            break;
        }
        let budget = timer.budget().with_time(timer.left() / left);
        next = net.choose(&line, &budget).ok().map(|decision| decision.column());
    }
    line.moves()[game.ply()..].to_vec()
}

/// An analysis with a line that starts with its favourite column.
#[derive(Clone, Debug)]
pub struct Appraisal {
    pub analysis: Analysis,
    pub line: Vec<Column>,
    /// Whether the line is perfect play to the end of the game.
    pub is_line_proved: bool,
    /// For each column, why it is a bad move.
    pub reasons: Vec<Option<Reason>>,
}

impl Appraisal {
    /// Proves what it can within `time`, and estimates the rest.
    pub fn within(
        game: &Game,
        solver: &mut Solver,
        time: Duration,
        host: &dyn Host,
    ) -> Result<Self, SolverError> {
        let timer = Timer::start(time, host);
        let analysis = Analysis::within(game, solver, timer.until(90).left(), host)?;
        let proved = match analysis.proof() {
            Some(_) => in_time(solver.best_line(game, &timer.until(95).budget()))?,
            None => None,
        };
        let likely = || Some(likely_line(game, analysis.favourite()?.0, timer.left(), host));
        let is_line_proved = proved.is_some();
        let line = proved.or_else(likely).unwrap_or_default();
        let reasons = analysis.reasons(solver, || timer.budget())?;
        Ok(Self { analysis, line, is_line_proved, reasons })
    }
}
