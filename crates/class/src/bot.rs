//! A player that is started anew for its grade and for each match.

use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use connect4_arena::{Entry, Factory, Submission};
use connect4_engine::spec::{PlayerKind, PlayerSpec};
use connect4_engine::{Host, Player, PlayerError, PlayerErrorKind, Rules};
use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::submission::{Failure, Handed, Prepared};
use crate::{Status, archive};

static TEMPORARY_FOLDER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r#"[^\s"'`(]*{}[0-9A-Za-z]+[/\\]?"#, Submission::PREFIX))
        .expect("it is valid")
});

pub struct Bot {
    source: Source,
    factory: Factory,
    warnings: Arc<Mutex<Vec<String>>>,
}

enum Source {
    Spec(PlayerSpec),
    /// It is built when it is first needed, which in a second run may be never.
    Handed(Box<Handed>, OnceLock<Prepared>),
}

impl Bot {
    pub fn of_spec(spec: PlayerSpec, factory: &Factory) -> Self {
        Self::new(Source::Spec(spec), factory)
    }

    pub fn of_submission(handed: Handed, factory: &Factory) -> Self {
        Self::new(Source::Handed(Box::new(handed), OnceLock::new()), factory)
    }

    fn new(source: Source, factory: &Factory) -> Self {
        let warnings = Arc::<Mutex<Vec<String>>>::default();
        let heard = Arc::clone(&warnings);
        let factory = factory.clone().with_warnings(move |warning| {
            let (_name, text) = warning.split_once(": ").unwrap_or_default();
            heard.lock().unwrap_or_else(PoisonError::into_inner).push(format!("Warning: {text}."));
        });
        Self { source, factory, warnings }
    }

    pub fn prepared(&self, host: &dyn Host) -> Option<&Prepared> {
        let Source::Handed(handed, prepared) = &self.source else { return None };
        Some(prepared.get_or_init(|| handed.prepare(self.factory.confinement(), host)))
    }

    /// Whether it speaks the line protocol, which has no greeting.
    pub fn is_program(&self, host: &dyn Host) -> bool {
        match (&self.source, self.prepared(host).map(|own| &own.result)) {
            (Source::Spec(spec), _) => matches!(spec.kind(), PlayerKind::Exec { .. }),
            (_, found) => matches!(found, Some(Ok(own)) if matches!(own.entry, Entry::Program(_))),
        }
    }

    /// Whether Kaggle could take it. A submission that cannot be prepared shows its own cause.
    pub fn is_kaggle_agent(&self, host: &dyn Host) -> bool {
        match (&self.source, self.prepared(host).map(|own| &own.result)) {
            (Source::Spec(spec), _) => {
                matches!(spec.kind(), PlayerKind::Kaggle { function: None, .. })
            }
            (Source::Handed(handed, _), Some(Ok(own))) => {
                let Entry::Kaggle { file, .. } = &own.entry else { return false };
                let is_archive = matches!(&handed.bundle.files[..], [(only, _)] if archive::stem(only).is_some());
                !is_archive || *file == *"main.py" && own.start.iter().count() == 1
            }
            _ => true,
        }
    }

    pub fn is_sandboxed(&self) -> bool {
        self.factory.confinement().is_sandboxed()
    }

    pub fn warnings(&self) -> Vec<String> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// For whole games, or else for positions that have nothing to do with each other.
    pub fn start(
        &self,
        rules: Rules,
        is_for_games: bool,
        host: &dyn Host,
    ) -> Result<Box<dyn Player + Send>, Failure> {
        let mut factory = self.factory.clone();
        if !is_for_games {
            factory = factory.with_lone_positions();
        }
        let started = match (&self.source, self.prepared(host)) {
            (Source::Spec(spec), _) => factory.build_or_stop(spec, rules, host),
            (_, prepared) => {
                let submission = prepared.expect("it was handed in").result.clone()?;
                let factory =
                    factory.with_preparer(Arc::new(move |_, _, _| Ok(Arc::clone(&submission))));
                factory.build_or_stop(&"bot=bot:.".parse().expect("it is valid"), rules, host)
            }
        };
        started.map_err(|cause| Failure { status: Status::StartFailed, cause })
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

    /// The cause without the log.
    pub fn headline(&self) -> &str {
        self.cause.lines().next().unwrap_or_default()
    }
}

/// A student knows the files by their places in the submission.
pub fn without_temporary_paths(text: &str) -> String {
    TEMPORARY_FOLDER.replace_all(text, "").into_owned()
}

/// Whether a failure may come from what the teacher's machine lacks, and go once that is put right.
pub fn may_be_the_machines(cause: &str) -> bool {
    let signs =
        ["was not found", "No module named", "no matching package", "No space left", "os error 24"];
    signs.iter().any(|sign| cause.contains(sign))
}
