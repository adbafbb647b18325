//! A player that is started anew for its grade and for each match.

use std::borrow::Borrow;
use std::sync::{Arc, LazyLock, OnceLock, PoisonError};

use connect4_arena::inner::{Entry, Submission};
use connect4_engine::spec::{PlayerKind, PlayerSpec};
use connect4_engine::{Host, PlayerError, PlayerErrorKind};
use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::assessment::Run;
use crate::referee::{Pace, Referee};
use crate::submission::{Failure, Handed, Prepared, Ready};
use crate::venue::{Record, Venue};
use crate::{Status, archive, machine};

static TEMPORARY_FOLDER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r#"[^\s"'`(]*{}[0-9A-Za-z]+[/\\]?"#, Submission::PREFIX))
        .expect("it is valid")
});

pub struct Bot {
    source: Source,
    pub venue: Arc<Venue>,
    record: Record,
    /// The way to run it that its grade was given for.
    graded: OnceLock<Run>,
}

enum Source {
    Spec(PlayerSpec),
    /// It is built when it is first needed, which in a second run may be never.
    Handed(Box<Handed>, OnceLock<Box<Prepared>>),
}

impl Bot {
    pub fn of_spec(spec: PlayerSpec, venue: &Arc<Venue>) -> Self {
        Self::new(Source::Spec(spec), venue)
    }

    pub fn of_submission(handed: Handed, venue: &Arc<Venue>) -> Self {
        Self::new(Source::Handed(Box::new(handed), OnceLock::new()), venue)
    }

    fn new(source: Source, venue: &Arc<Venue>) -> Self {
        Self {
            source,
            venue: Arc::clone(venue),
            record: Record::default(),
            graded: OnceLock::new(),
        }
    }

    /// Has it play as it did in an earlier run, without a new trial of its candidates.
    pub fn keep_to(&self, run: &Run) {
        self.graded.get_or_init(|| run.clone());
    }

    /// How it was run for its grade, which is how it must be run for its matches.
    pub fn graded(&self) -> Option<&Run> {
        self.graded.get()
    }

    pub fn prepared(&self, host: &dyn Host) -> Option<&Prepared> {
        let Source::Handed(handed, prepared) = &self.source else { return None };
        let pick = self.graded().map(|run| run.pick.as_str());
        Some(prepared.get_or_init(|| Box::new(handed.prepare(&self.venue, pick, host))))
    }

    pub fn ready(&self, host: &dyn Host) -> Option<&Ready> {
        self.prepared(host)?.result.as_ref().ok()
    }

    /// Whether it speaks the line protocol, which has no greeting.
    pub fn is_program(&self, host: &dyn Host) -> bool {
        match &self.source {
            Source::Spec(spec) => matches!(spec.kind(), PlayerKind::Exec { .. }),
            _ => self
                .ready(host)
                .is_some_and(|own| matches!(own.submission.entry, Entry::Program(_))),
        }
    }

    /// Whether Kaggle could take it. A submission that cannot be prepared shows its own cause.
    pub fn is_kaggle_agent(&self, host: &dyn Host) -> bool {
        match (&self.source, self.ready(host)) {
            (Source::Spec(spec), _) => {
                matches!(spec.kind(), PlayerKind::Kaggle { function: None, .. })
            }
            (Source::Handed(handed, _), Some(Ready { submission: own, .. })) => {
                let Entry::Kaggle { file, .. } = &own.entry else { return false };
                let is_archive = matches!(&handed.bundle.files[..], [(only, _)] if archive::stem(only).is_some());
                !is_archive || *file == *"main.py" && own.start.iter().count() == 1
            }
            _ => true,
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        self.record.warnings.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn pace(&self) -> Pace {
        *self.record.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For whole games, or else for positions that have nothing to do with each other.
    pub fn start(&self, is_for_games: bool, host: &dyn Host) -> Result<Referee, Failure> {
        match (&self.source, self.prepared(host)) {
            (Source::Spec(spec), _) => {
                self.venue.start_spec(spec, is_for_games, &self.record, host)
            }
            (_, prepared) => {
                let ready = prepared.expect("it was handed in").result.as_ref();
                let ready = ready.map_err(Failure::clone)?;
                if self.graded().is_some_and(|run| run.fingerprint != ready.fingerprint()) {
                    let cause = machine::HAS_CHANGED.to_owned();
                    return Err(Failure { status: Status::Unmarked, cause });
                }
                self.venue.start(ready, is_for_games, &self.record, host)
            }
        }
    }
}

/// A failure to give a legal move.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Fault {
    pub kind: FaultKind,
    /// What went wrong, and in further lines the end of the bot's log.
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FaultKind {
    Illegal,
    Timeout,
    Crash,
}

impl Fault {
    pub fn of(error: &PlayerError) -> Self {
        let kind = match error.kind() {
            PlayerErrorKind::Illegal | PlayerErrorKind::NoMove => FaultKind::Illegal,
            PlayerErrorKind::Timeout => FaultKind::Timeout,
            _ => FaultKind::Crash,
        };
        Self { kind, cause: without_temporary_paths(&error.to_string()) }
    }

    pub fn to_error(&self) -> PlayerError {
        let kind = match self.kind {
            FaultKind::Illegal => PlayerErrorKind::Illegal,
            FaultKind::Timeout => PlayerErrorKind::Timeout,
            FaultKind::Crash => PlayerErrorKind::Crash,
        };
        PlayerError::new(kind, self.cause.clone())
    }

    /// Whether two faults differ only in their numbers.
    fn is_like(&self, other: &Self) -> bool {
        let words = |own: &Self| own.headline().replace(|c: char| c.is_ascii_digit(), "");
        words(self) == words(other)
    }

    /// The cause without the log.
    pub fn headline(&self) -> &str {
        self.cause.lines().next().unwrap_or_default()
    }
}

/// The first fault of each cause, with what it came with.
pub fn first_of_each<T, F: Borrow<Fault>>(
    faults: impl IntoIterator<Item = (T, F)>,
    most: usize,
) -> Vec<(T, F)> {
    let mut firsts = Vec::<(T, F)>::new();
    for (with, fault) in faults {
        let is_new = || firsts.iter().all(|(_, own)| !own.borrow().is_like(fault.borrow()));
        if firsts.len() < most && is_new() {
            firsts.push((with, fault));
        }
    }
    firsts
}

/// A student knows the files by their places in the submission.
pub fn without_temporary_paths(text: &str) -> String {
    TEMPORARY_FOLDER.replace_all(text, "").into_owned()
}
