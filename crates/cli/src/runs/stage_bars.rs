use connect4_arena::{Stage, Status};
use indicatif::ProgressBar;

use crate::progress;

/// A progress bar for each stage of a run in turn.
pub struct StageBars {
    chosen: &'static str,
    played: &'static str,
    bar: Option<(Stage, ProgressBar)>,
}

impl StageBars {
    /// The words are for what is chosen and what is played.
    pub fn new(chosen: &'static str, played: &'static str) -> Self {
        Self { chosen, played, bar: None }
    }

    pub fn show(&mut self, status: Status) {
        self.bar.take_if(|(stage, _)| *stage != status.stage());
        let (_, bar) = self.bar.get_or_insert_with(|| {
            let bar = match status.stage() {
                Stage::Starting => progress::spinner().with_message("starting the players"),
                Stage::Choosing => progress::bar(status.total(), self.chosen),
                _ => progress::bar(status.total(), self.played),
            };
            (status.stage(), bar)
        });
        bar.set_position(status.done());
    }
}
