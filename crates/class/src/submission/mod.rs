//! From the files that were handed in to a bot that can be started.

mod beside;
mod build;
mod candidates;
mod java;
mod programs;
mod python;
mod rehearsal;
mod source;
mod trial;
mod unpack;
mod workshop;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use connect4_arena::Factory;
use connect4_arena::inner::{Confinement, Preparer, Submission};
use connect4_engine::{Host, Rules};

use self::trial::Trial;
use self::workshop::Workshop;
use crate::Status;
use crate::courses::{Course, PLAIN};
use crate::files::{Bundle, digest, places_in, slashed};
use crate::settings::Choice;
use crate::venue::Venue;

pub use self::beside::with_helpers;
pub use self::rehearsal::Skipped;
pub use self::source::{Language, could_be_bot};

const CALL_ADVICE: &str = "If its course is not built in, `call` in the settings says what to call";

/// A submission with the teacher's part in it.
#[derive(Clone, Debug, Default)]
pub struct Handed {
    pub bundle: Bundle,
    /// The teacher's files, which are put beside the bot.
    pub included: Bundle,
    pub choice: Choice,
    /// Whether an agent is to be loaded as Kaggle loads it, with nothing skipped.
    pub is_for_kaggle: bool,
}

/// What became of a submission.
pub struct Prepared {
    pub course: &'static Course,
    /// Its file and its kind, if a bot was found.
    pub bot: Option<String>,
    pub notes: Vec<String>,
    /// Why the choice of the bot may be wrong.
    pub doubts: Vec<String>,
    /// Whether a likelier or an equal candidate failed, which it may not in another run.
    pub is_a_fallback: bool,
    pub result: Result<Ready, Failure>,
}

/// One way to run a submission.
#[derive(Clone, Debug)]
pub struct Ready {
    /// It tells this way from the others.
    pub name: String,
    pub kind: &'static str,
    /// Whether it is reached through a call, and is no agent or program.
    pub is_called: bool,
    pub course: &'static Course,
    pub submission: Submission,
    pub certainty: Certainty,
    pub skipped: Vec<Skipped>,
    pub doubts: Vec<String>,
    pub load_time: Duration,
    pub reads_the_clock: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// What its author most likely meant.
    Meant,
    /// Another bot in the same file.
    Other,
    /// It counts as a bot only if it plays.
    Guess,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub status: Status,
    pub cause: String,
}

impl Handed {
    /// `pick` is the name of the way that an earlier run has chosen.
    pub fn prepare(&self, venue: &Venue, pick: Option<&str>, host: &dyn Host) -> Prepared {
        let course = self.choice.course.unwrap_or(&PLAIN);
        let result = Err(no_bot(String::new()));
        let mut found = Prepared {
            course,
            bot: None,
            notes: vec![],
            doubts: vec![],
            is_a_fallback: false,
            result,
        };
        found.result = self.find(&mut found, venue, pick, host);
        if let Ok(ready) = &found.result {
            found.bot = Some(ready.label());
            found.doubts.extend(ready.doubts.iter().cloned());
        }
        found
    }

    fn find(
        &self,
        found: &mut Prepared,
        venue: &Venue,
        pick: Option<&str>,
        host: &dyn Host,
    ) -> Result<Ready, Failure> {
        let first = Workshop::open(self, found.course, venue, &mut found.notes, host)?;
        if let Some(run) = &self.choice.run {
            found.bot = Some(format!("the command {run}"));
            return first.as_told(run);
        }
        let (all, places) = (first.sources(), places_in(first.root()));
        let sources = self.own_among(&all, &mut found.doubts);
        let (is_called, is_adapted) = (self.choice.call.is_some(), self.choice.adapter.is_some());
        let is_told = is_called || is_adapted || self.choice.function.is_some();
        if self.choice.course.is_none() && !is_told && !self.is_for_kaggle {
            found.course = candidates::recognise(&sources);
        }
        let course = found.course;
        let wanted = python::wanted_names(&self.choice, first.adapter().as_ref());
        let mut candidates = candidates::of(
            &sources,
            course,
            &wanted,
            is_called || is_adapted && course.call.is_some(),
        );
        programs::drop_repeats(&mut candidates, first.root(), self);
        if candidates.is_empty() {
            return Err(no_bot(self.lack(course, &places, !sources.is_empty())));
        }
        let mut first = Some(first.for_course(course));
        let prepare = |candidate: &candidates::Candidate| {
            let open = || Workshop::open(self, course, venue, &mut Vec::new(), host);
            first.take().map_or_else(open, Ok)?.prepare(candidate)
        };
        Trial { found, venue, host }.choose(&candidates, pick, prepare)
    }

    /// Without the teacher's files, and only the one that the settings name if it is there.
    fn own_among<'s>(
        &self,
        sources: &'s [source::Source],
        doubts: &mut Vec<String>,
    ) -> Vec<&'s source::Source> {
        let is_included = |source: &&source::Source| {
            self.included.files.iter().any(|(place, _)| source.place.ends_with(place))
        };
        let mut own: Vec<_> = sources.iter().filter(|source| !is_included(source)).collect();
        if let Some(name) = &self.choice.bot {
            match own.iter().any(|source| candidates::is_named(&source.place, name)) {
                true => own.retain(|source| candidates::is_named(&source.place, name)),
                false => {
                    doubts.push(format!("It has no {name}, which the settings name as the bot."))
                }
            }
        }
        own
    }

    fn lack(&self, course: &Course, places: &[PathBuf], has_code: bool) -> String {
        let names: Vec<_> = places.iter().take(8).map(|place| slashed(place)).collect();
        let names = names.join(", ") + if places.len() > names.len() { " and more" } else { "" };
        match &self.choice.call {
            _ if places.is_empty() => "no file was handed in".to_owned(),
            _ if !has_code => {
                format!(
                    "it has no Python, notebook, MATLAB, C, C++, Java or Rust file, only {names}"
                )
            }
            Some(call) => format!("none of its files defines what `{call}` calls; it has {names}"),
            None => format!("it has no bot of its own for the course {course}; it has {names}"),
        }
    }
}

impl Ready {
    pub fn label(&self) -> String {
        match (self.is_called, self.kind) {
            (true, _) => format!("{}, as its course calls it", self.name),
            (_, "") => self.name.clone(),
            (_, kind) => format!("{}, {kind}", self.name),
        }
    }

    fn own_skipped(&self) -> impl Iterator<Item = &Skipped> {
        self.skipped.iter().filter(|own| !own.is_scaffolding)
    }

    /// It changes if another run chooses or loads the bot differently.
    pub fn fingerprint(&self) -> String {
        let skipped = self.own_skipped().map(|own| &*own.place);
        let parts = [self.course.name, &self.name].into_iter().chain(skipped);
        digest(&Vec::from_iter(parts))
    }

    /// A bot that only ever crashes has not started, if a skipped statement or the call may be why.
    pub fn blame(&self, crash: &str) -> Option<Failure> {
        let own = self.own_skipped();
        let cause = match own
            .min_by_key(|own| !(own.matters || own.why.contains("No module named")))
        {
            Some(skipped) => format!("{}\n\nWithout that statement, {crash}", skipped.as_cause()),
            None => self.is_called.then(|| crash.to_owned())?,
        };
        Some(Failure { status: Status::StartFailed, cause })
    }
}

fn no_bot(cause: String) -> Failure {
    Failure { status: Status::NoBot, cause }
}

pub fn has_usual_name(path: &Path) -> bool {
    source::usual_name(path).is_some()
}

/// Prepares what `bot:` specs name, each once however many jobs start it. `tell` hears the notes.
pub fn preparer(tell: impl Fn(&str) + Send + Sync + 'static) -> Arc<Preparer> {
    let prepared = Mutex::<HashMap<PathBuf, Arc<OnceLock<_>>>>::default();
    Arc::new(move |path: &Path, confinement: &Confinement, host: &dyn Host| {
        path.metadata().map_err(|error| format!("{}: {error}", path.display()))?;
        let mut all = prepared.lock().unwrap_or_else(PoisonError::into_inner);
        let own = Arc::clone(all.entry(path.to_owned()).or_default());
        drop(all);
        let prepare = || {
            let handed = Handed { bundle: Bundle::of(path), ..Handed::default() };
            let factory = Factory::new().with_confinement(confinement.clone());
            let venue = Venue::new(factory, Rules::STANDARD, Vec::new());
            let Prepared { notes, doubts, result, .. } = handed.prepare(&venue, None, host);
            let skipped = result.iter().flat_map(Ready::own_skipped).map(Skipped::to_string);
            let notes = handed.bundle.notes.iter().cloned().chain(notes).chain(doubts);
            notes.chain(skipped).for_each(|note| tell(&format!("{}: {note}", path.display())));
            result.map(|ready| Arc::new(ready.submission)).map_err(|failure| failure.cause)
        };
        own.get_or_init(prepare).clone()
    })
}
