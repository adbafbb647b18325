//! A bot in a folder of its own, which is copied for each program that is started from it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use connect4_engine::Host;
use tempfile::TempDir;

use super::confinement::{Access, Confinement};
use super::launch::Launch;
use super::process::{Deadline, run_to_end};

/// Unpacks and builds the submission that a `bot:` spec names.
pub type Preparer =
    dyn Fn(&Path, &Confinement, &dyn Host) -> Result<Arc<Submission>, String> + Send + Sync;

/// A submission that is unpacked and built.
#[derive(Debug)]
pub struct Submission {
    pub files: TempDir,
    /// The folder among the files in which the bot starts.
    pub start: PathBuf,
    pub entry: Entry,
}

/// What to run, as seen from where the bot starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Kaggle {
        file: PathBuf,
        function: Option<String>,
    },
    Matlab {
        file: PathBuf,
    },
    /// The words of a command that speaks the line protocol.
    Program(Vec<String>),
}

impl Submission {
    /// How the name of every folder made by [`Self::new_folder`] starts.
    pub const PREFIX: &str = "connect4-bot-";

    pub fn new_folder() -> io::Result<TempDir> {
        tempfile::Builder::new().prefix(Self::PREFIX).tempdir()
    }

    pub(super) fn copy(&self) -> Result<TempDir, String> {
        let copy = Self::new_folder().and_then(|copy| {
            copy_files(self.files.path(), copy.path())?;
            Ok(copy)
        });
        copy.map_err(|error| format!("its folder cannot be copied: {error}"))
    }
}

impl Confinement {
    /// Runs a step of a build in `start`, where it may write all of `files`. A failure comes with
    /// the beginning of what it printed.
    pub fn build(
        &self,
        words: &[String],
        (files, start): (&Path, &Path),
        time: Duration,
        host: &dyn Host,
    ) -> Result<(), String> {
        let access = Access { writes: vec![files.into()], ..Access::default() };
        let launch = Launch::of_words(words, &files.join(start))?.with_access(access);
        let launch = launch.confined(&self.for_building())?;
        run_to_end(&launch, &Deadline::after(time, "it did not finish", host))
    }
}

/// Links and special files are left behind.
fn copy_files(from: &Path, to: &Path) -> io::Result<()> {
    for entry in from.read_dir()? {
        let entry = entry?;
        let (kind, target) = (entry.file_type()?, to.join(entry.file_name()));
        if kind.is_dir() {
            fs::create_dir(&target)?;
            copy_files(&entry.path(), &target)?;
        } else if kind.is_file() {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}
