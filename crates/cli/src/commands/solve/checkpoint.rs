//! The host of a solve that keeps a checkpoint. Such a solve often runs with nobody watching, so
//! it also writes its progress to a log.

use std::cell::Cell;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use connect4_engine::solver::{Checkpoint, Solver};
use connect4_engine::{Game, Host, Progress};

use crate::output;
use crate::watch::Watch;

const LOG_INTERVAL: Duration = Duration::from_secs(60);

pub struct Kept {
    checkpoint: Checkpoint,
    path: PathBuf,
}

impl Kept {
    pub fn open(path: &Path, solver: &mut Solver, game: &Game) -> Result<Self> {
        let name = path.display();
        let checkpoint = solver.keep_checkpoint(path, game).with_context(|| name.to_string())?;
        if checkpoint.restored() > 0 {
            let proofs = output::counted(checkpoint.restored() as usize, "proof", "proofs");
            output::note(format_args!("going on from the {proofs} in {name}"));
        }
        Ok(Self { checkpoint, path: path.to_owned() })
    }

    pub fn host<'a>(&'a self, watch: &'a Watch<'a>) -> impl Host + 'a {
        Keeper { kept: self, watch, logged: Cell::new(Instant::now()) }
    }

    pub fn warn_of_failure(&self) {
        if let Some(error) = self.checkpoint.take_failure() {
            let name = self.path.display();
            output::warning(format_args!("cannot write {name}, so it keeps no more: {error}"));
        }
    }
}

struct Keeper<'a> {
    kept: &'a Kept,
    watch: &'a Watch<'a>,
    logged: Cell<Instant>,
}

impl Host for Keeper<'_> {
    fn should_stop(&self) -> bool {
        self.watch.should_stop()
    }

    fn report(&self, progress: &Progress) {
        self.watch.report(progress);
        self.kept.warn_of_failure();
        if self.logged.get().elapsed() >= LOG_INTERVAL {
            self.logged.set(Instant::now());
            if !io::stderr().is_terminal() {
                let minutes = (self.watch.seconds() / 60.0).round();
                output::note(format_args!("{minutes} min, {}", self.watch.describe(progress)));
            }
        }
    }
}
