//! The host of a solve at the command line.

use std::cell::OnceCell;
use std::time::Instant;

use connect4_engine::notation::format_position;
use connect4_engine::solver::SolverError;
use connect4_engine::{Game, Host, Progress};
use indicatif::{HumanCount, ProgressBar};

use crate::{interrupt, progress};

/// Stops the solve of one position on Ctrl-C, and shows its bounds once it has taken a while.
pub struct Watch<'g> {
    game: &'g Game,
    start: Instant,
    spinner: OnceCell<ProgressBar>,
}

impl<'g> Watch<'g> {
    pub fn new(game: &'g Game) -> Self {
        interrupt::catch();
        Self { game, start: Instant::now(), spinner: OnceCell::new() }
    }

    pub fn seconds(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    pub fn describe(&self, progress: &Progress) -> String {
        let (lower, upper) = progress.bounds().into_inner();
        let (position, nodes) = (format_position(self.game), HumanCount(progress.nodes()));
        format!("{position}: bounds {lower} to {upper}, {nodes} nodes")
    }
}

impl Host for Watch<'_> {
    fn should_stop(&self) -> bool {
        interrupt::is_requested()
    }

    fn report(&self, progress: &Progress) {
        if self.start.elapsed() < progress::PATIENCE {
            return;
        }
        let spinner =
            self.spinner.get_or_init(|| progress::spinner().with_elapsed(self.start.elapsed()));
        if !spinner.is_hidden() {
            spinner.set_message(self.describe(progress));
        }
    }
}

/// The error of a watched solve in words, with what stopped it.
pub fn explain(error: &SolverError) -> String {
    match error {
        SolverError::Stopped { .. } if interrupt::is_requested() => format!("interrupted: {error}"),
        SolverError::Stopped { .. } => format!("timeout: {error}"),
        _ => error.to_string(),
    }
}
