//! A copy of a submission, in which one candidate is made ready.

use std::cell::OnceCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use connect4_arena::inner::{Entry, Submission};
use connect4_engine::Host;
use tempfile::TempDir;

use super::candidates::Candidate;
use super::source::{Language, Source, without_txt};
use super::{Certainty, Failure, Handed, Ready, no_bot, unpack};
use crate::courses::Course;
use crate::files::places_in;
use crate::venue::Venue;

pub struct Workshop<'a> {
    pub handed: &'a Handed,
    pub course: &'static Course,
    pub venue: &'a Venue,
    pub host: &'a dyn Host,
    files: Arc<TempDir>,
    harness: OnceCell<Arc<TempDir>>,
}

impl<'a> Workshop<'a> {
    pub fn open(
        handed: &'a Handed,
        course: &'static Course,
        venue: &'a Venue,
        notes: &mut Vec<String>,
        host: &'a dyn Host,
    ) -> Result<Self, Failure> {
        let files = Submission::new_folder().map_err(|error| no_bot(error.to_string()))?;
        let root = files.path();
        unpack::lay_out(&handed.bundle, root, notes, host).map_err(no_bot)?;
        for place in places_in(root) {
            if let Some(real) = without_txt(&root.join(&place)).filter(|real| !real.exists()) {
                fs::rename(root.join(&place), real).map_err(|error| no_bot(error.to_string()))?;
            }
        }
        Ok(Self { handed, course, venue, host, files: Arc::new(files), harness: OnceCell::new() })
    }

    pub fn for_course(self, course: &'static Course) -> Self {
        Self { course, ..self }
    }

    /// The ways to run `candidate`, of which there is at least one.
    pub fn prepare(&self, candidate: &Candidate) -> Result<Vec<Ready>, Failure> {
        let main = candidate.source;
        self.handed.included.copy_to(&self.root().join(main.folder())).map_err(no_bot)?;
        self.supply(main)?;
        match main.language {
            Language::Python | Language::Notebook => self.python(candidate),
            Language::Matlab => {
                let file = self.adapted(main)?.place.file_name().unwrap_or_default().into();
                let entry = Entry::Matlab { file };
                Ok(vec![self.ready(candidate.name(), "a MATLAB player", main.folder(), entry)])
            }
            _ => self.program(candidate),
        }
    }

    /// The folder of the Python harness, which what is made ready from now on may read.
    pub fn python_harness(&self) -> Result<String, Failure> {
        let shared = self.venue.python_harness(self.host)?;
        Ok(self.harness.get_or_init(|| shared).path().to_string_lossy().into_owned())
    }

    pub fn root(&self) -> &Path {
        self.files.path()
    }

    pub fn sources(&self) -> Vec<Source> {
        let read = |place| Source::read(self.root(), place);
        places_in(self.root()).into_iter().filter_map(read).collect()
    }

    /// The teacher's call, or else the course's.
    pub fn call(&self, candidate: &Candidate) -> Option<String> {
        let name = candidate.class.as_deref().unwrap_or_default();
        let own = self.course.call.filter(|_| self.handed.choice.adapter.is_none());
        self.handed.choice.call.clone().or(own.map(|call| call.replace("{name}", name)))
    }

    pub fn adapter(&self) -> Option<Source> {
        let path = self.handed.choice.adapter.as_deref()?;
        Source::read(path.parent()?, path.file_name()?.into())
    }

    /// Puts the teacher's adapter beside the student's file, to be started in its place.
    pub fn adapted(&self, main: &Source) -> Result<Source, Failure> {
        let adapter = self.adapter().filter(|own| own.language.goes_with(main.language));
        let Some(adapter) = adapter else { return Ok(main.clone()) };
        let adapter = Source { place: main.folder().join(&adapter.place), ..adapter };
        self.write(&adapter.place, &adapter.text)?;
        Ok(adapter)
    }

    pub fn submission(&self, start: &Path, entry: Entry) -> Submission {
        let (files, harness) = (Arc::clone(&self.files), self.harness.get().cloned());
        Submission { files, start: start.into(), entry, harness }
    }

    pub fn ready(&self, name: String, kind: &'static str, start: &Path, entry: Entry) -> Ready {
        Ready {
            name,
            kind,
            is_called: false,
            course: self.course,
            submission: self.submission(start, entry),
            certainty: Certainty::Meant,
            skipped: Vec::new(),
            doubts: Vec::new(),
            load_time: Duration::ZERO,
            reads_the_clock: self.course.has_deadline
                || self.sources().iter().any(Source::reads_the_clock),
        }
    }

    pub fn write(&self, place: &Path, text: impl AsRef<[u8]>) -> Result<(), Failure> {
        let path = self.root().join(place);
        let written = path.parent().map_or(Ok(()), fs::create_dir_all);
        written
            .and_then(|()| fs::write(&path, text))
            .map_err(|error| no_bot(format!("{}: {error}", place.display())))
    }

    /// A class of Java's joins the package of the student's.
    pub fn write_beside(&self, main: &Source, name: &str, text: &str) -> Result<PathBuf, Failure> {
        let package = main.java_package().filter(|_| main.language == Language::Java);
        let heading = package.map(|name| format!("package {name}; ")).unwrap_or_default();
        let place = main.folder().join(name);
        self.write(&place, heading + text).and(Ok(place))
    }

    fn supply(&self, main: &Source) -> Result<(), Failure> {
        if self.course.supplies.is_empty() {
            return Ok(());
        }
        let beside = places_in(&self.root().join(super::build::top_folder(main)));
        let names = Vec::from_iter(beside.iter().filter_map(|place| place.file_name()?.to_str()));
        for supply in self.course.supplies {
            if !names.iter().any(|name| name.starts_with(supply.unless)) {
                self.write_beside(main, supply.name, supply.text)?;
            }
        }
        Ok(())
    }
}
