//! A bot in a folder of its own, which is copied for each program that is started from it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use connect4_engine::Host;
use tempfile::TempDir;

use super::confinement::{Access, Confinement};
use super::launch::Launch;
use super::process::{Deadline, Ran, run_to_end};

/// A build can make folders beyond those that may be handed in.
const DEEPEST: usize = 128;

/// Unpacks and builds the submission that a `bot:` spec names.
pub type Preparer =
    dyn Fn(&Path, &Confinement, &dyn Host) -> Result<Arc<Submission>, String> + Send + Sync;

/// A submission that is unpacked and built.
#[derive(Clone, Debug)]
pub struct Submission {
    pub files: Arc<TempDir>,
    /// The folder among the files in which the bot starts.
    pub start: PathBuf,
    pub entry: Entry,
    /// What it shares with other submissions, and may only read.
    pub harness: Option<Arc<TempDir>>,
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
    /// The words of a command that speaks it as the adapters do.
    Harness(Vec<String>, Spare),
}

/// The time that a bot may take beyond its move time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spare {
    pub each_move: Duration,
    pub each_game: Duration,
}

impl Submission {
    /// How the name of every folder made by [`Self::new_folder`] starts.
    pub const PREFIX: &str = "connect4-bot-";

    pub fn new_folder() -> io::Result<TempDir> {
        tempfile::Builder::new().prefix(Self::PREFIX).tempdir()
    }

    pub fn copy(&self) -> Result<TempDir, String> {
        let copy = Self::new_folder().and_then(|copy| {
            copy_files(self.files.path(), copy.path(), DEEPEST)?;
            Ok(copy)
        });
        copy.map_err(|error| format!("its folder cannot be copied: {error}"))
    }
}

impl Confinement {
    /// Runs a step of a build in `start`, where it may write all of `files`.
    pub fn build(
        &self,
        words: &[String],
        place: (&Path, &Path),
        time: Duration,
        host: &dyn Host,
    ) -> Result<(), String> {
        self.for_building().run(words, place, &[], time, host).result()
    }

    /// Runs a program once in `start`, where it may write all of `files`. `input` must fit a pipe.
    pub fn run(
        &self,
        words: &[String],
        (files, start): (&Path, &Path),
        input: &[u8],
        time: Duration,
        host: &dyn Host,
    ) -> Ran {
        let access = Access { writes: vec![files.into()], ..Access::default() };
        let launch = Launch::of_words(words, &files.join(start));
        match launch.and_then(|launch| launch.with_access(access).confined(self)) {
            Ok(launch) => {
                run_to_end(&launch, input, &Deadline::after(time, "it did not finish", host))
            }
            Err(cause) => Ran::never(cause),
        }
    }
}

/// Links and special files are left behind.
fn copy_files(from: &Path, to: &Path, depth_left: usize) -> io::Result<()> {
    let too_deep = || io::Error::other(format!("it has more than {DEEPEST} folders in each other"));
    let depth_left = depth_left.checked_sub(1).ok_or_else(too_deep)?;
    for entry in from.read_dir()? {
        let entry = entry?;
        let (kind, target) = (entry.file_type()?, to.join(entry.file_name()));
        if kind.is_dir() {
            fs::create_dir(&target)?;
            copy_files(&entry.path(), &target, depth_left)?;
        } else if kind.is_file() {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}
