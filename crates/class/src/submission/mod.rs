//! From the files that were handed in to a bot that can be started.

mod build;
mod choose;
mod python;
mod source;
mod unpack;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use connect4_arena::{Confinement, Entry, Preparer, Submission};
use connect4_engine::Host;

use self::build::Recipe;
pub use self::source::could_be_bot;
use self::source::{Language, Source};
use crate::Status;
use crate::files::{Bundle, places_in, slashed};
use crate::settings::Choice;

const BUILD_TIME: Duration = Duration::from_secs(300);

/// What became of a submission.
pub struct Prepared {
    /// Its file and its kind, if a bot was found.
    pub bot: Option<String>,
    pub notes: Vec<String>,
    pub result: Result<Arc<Submission>, Failure>,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub status: Status,
    pub cause: String,
}

/// A submission with the teacher's part in it.
#[derive(Clone, Debug, Default)]
pub struct Handed {
    pub bundle: Bundle,
    pub course: Bundle,
    pub choice: Choice,
}

impl Handed {
    pub fn prepare(&self, confinement: &Confinement, host: &dyn Host) -> Prepared {
        let (mut bot, mut notes) = (None, Vec::new());
        let result =
            Submission::new_folder().map_err(|error| no_bot(error.to_string())).and_then(|files| {
                let (root, bot, notes) = (files.path(), &mut bot, &mut notes);
                let (start, entry) =
                    Workshop { handed: self, root, confinement, host, bot, notes }.work()?;
                Ok(Arc::new(Submission { files, start, entry }))
            });
        Prepared { bot, notes, result }
    }
}

/// One submission while it is being prepared in `root`.
struct Workshop<'a> {
    handed: &'a Handed,
    root: &'a Path,
    confinement: &'a Confinement,
    host: &'a dyn Host,
    bot: &'a mut Option<String>,
    notes: &'a mut Vec<String>,
}

impl Workshop<'_> {
    fn work(&mut self) -> Result<(PathBuf, Entry), Failure> {
        unpack::lay_out(&self.handed.bundle, self.root, self.notes, self.host).map_err(no_bot)?;
        if let Some(run) = &self.handed.choice.run {
            return self.as_told(run);
        }
        let adapter = self.handed.choice.adapter.as_deref();
        let adapter =
            adapter.and_then(|path| Source::read(path.parent()?, path.file_name()?.into()));
        let functions = python::wanted_functions(&self.handed.choice, adapter.as_ref());
        let mut main = self.find(&functions)?;
        *self.bot = Some(slashed(&main.place));
        if main.language == Language::Notebook {
            main = self.extract(&main, &functions)?;
        }
        let folder = self.root.join(main.folder());
        self.handed.course.copy_to(&folder).map_err(no_bot)?;
        let adapter = adapter.filter(|adapter| adapter.language.goes_with(main.language));
        let (kind, ready) = match main.language {
            Language::Python | Language::Notebook => self.python(&main, adapter.as_ref()),
            Language::Matlab => {
                let main = self.adapted(main, adapter)?;
                let file = main.place.file_name().unwrap_or_default().into();
                ("a MATLAB player", Ok((main.folder().to_owned(), Entry::Matlab { file })))
            }
            language => {
                let kind = match language {
                    Language::C => "a program in C",
                    Language::Cpp => "a program in C++",
                    Language::Java => "a program in Java",
                    _ => "a program in Rust",
                };
                let main = self.adapted(main, adapter)?;
                (kind, self.follow(Recipe::of(self.root, &main, &self.sources(), self.confinement)))
            }
        };
        *self.bot = self.bot.take().map(|file| format!("{file}, {kind}"));
        ready
    }

    fn sources(&self) -> Vec<Source> {
        places_in(self.root)
            .into_iter()
            .filter_map(|place| Source::read(self.root, place))
            .collect()
    }

    fn find(&mut self, functions: &[String]) -> Result<Source, Failure> {
        let (sources, wanted) = (self.sources(), self.handed.choice.bot.as_deref());
        let is_the_courses = |source: &Source| {
            self.handed.course.files.iter().any(|(place, _)| source.place.ends_with(place))
        };
        let own: Vec<_> = sources.iter().filter(|source| !is_the_courses(source)).collect();
        let is_named =
            |source: &&Source| wanted.is_some_and(|name| choose::is_named(&source.place, name));
        let named: Vec<_> = own.iter().copied().filter(is_named).collect();
        if let Some(name) = wanted.filter(|_| named.is_empty()) {
            self.notes.push(format!("It has no {name}, which the settings name as the bot."));
        }
        let Some((main, note)) =
            choose::choose(if named.is_empty() { &own } else { &named }, functions)
        else {
            let places = places_in(self.root);
            let names: Vec<_> = places.iter().take(8).map(|place| slashed(place)).collect();
            let more = if places.len() > names.len() { " and more" } else { "" };
            return Err(no_bot(match names.is_empty() {
                true => "no file was handed in".to_owned(),
                false => format!(
                    "it has no Python, notebook, MATLAB, C, C++, Java or Rust file, only {}{more}",
                    names.join(", ")
                ),
            }));
        };
        self.notes.extend(note);
        Ok(main.clone())
    }

    /// Puts the course's adapter beside the student's file, to be started in its place.
    fn adapted(&self, main: Source, adapter: Option<Source>) -> Result<Source, Failure> {
        let Some(adapter) = adapter else { return Ok(main) };
        let adapter = Source { place: main.folder().join(&adapter.place), ..adapter };
        self.write(&adapter.place, adapter.text.as_bytes())?;
        Ok(adapter)
    }

    /// The teacher's commands start in the innermost folder that holds all the work.
    fn as_told(&mut self, run: &str) -> Result<(PathBuf, Entry), Failure> {
        *self.bot = Some(format!("the command {run}"));
        let places = places_in(self.root);
        let work: Vec<_> =
            places.iter().filter(|place| crate::archive::stem(place).is_none()).collect();
        let first = work.first().ok_or_else(|| no_bot("no file was handed in".to_owned()))?;
        let mut folders = first.ancestors().skip(1);
        let folder = folders.find(|folder| work.iter().all(|place| place.starts_with(folder)));
        let folder = folder.unwrap_or("".as_ref()).to_owned();
        self.handed.course.copy_to(&self.root.join(&folder)).map_err(no_bot)?;
        self.follow(Recipe { folder, build: Vec::new(), run: shlex::split(run) })
    }

    fn follow(&self, Recipe { folder, build, run }: Recipe) -> Result<(PathBuf, Entry), Failure> {
        let failed = |cause| Failure { status: Status::BuildFailed, cause };
        let (whole, choice) = (self.root.join(&folder), &self.handed.choice);
        let before = build::programs_in(&whole);
        let (build, run) = match &choice.build {
            Some(told) => {
                (["sh", "-c", told].map(String::from).into(), run.filter(|_| choice.run.is_some()))
            }
            None => (build, run),
        };
        if !build.is_empty() {
            let command = choice.build.clone().unwrap_or_else(|| build.join(" "));
            self.run(&build, &folder).map_err(|cause| {
                failed(format!("{}: {cause}\n\nThe command was: {command}", build[0]))
            })?;
        }
        let run = run.map_or_else(|| build::made_program(&whole, &before), Ok).map_err(failed)?;
        run.iter()
            .take(1)
            .filter(|word| word.starts_with("./"))
            .for_each(|word| build::make_executable(&whole.join(word)));
        Ok((folder, Entry::Program(run)))
    }

    fn run(&self, words: &[String], folder: &Path) -> Result<(), String> {
        self.confinement.build(words, (self.root, folder), BUILD_TIME, self.host)
    }

    fn write(&self, place: &Path, bytes: &[u8]) -> Result<(), Failure> {
        std::fs::write(self.root.join(place), bytes)
            .map_err(|error| no_bot(format!("{}: {error}", place.display())))
    }
}

fn no_bot(cause: String) -> Failure {
    Failure { status: Status::NoBot, cause }
}

pub fn has_usual_name(path: &Path) -> bool {
    source::usual_name(path).is_some()
}

/// Whether `path` is a Kaggle agent or a MATLAB player, which can be run where it lies.
pub fn is_agent_file(path: &Path) -> bool {
    Source::read("".as_ref(), path.into()).is_some_and(|source| match source.language {
        Language::Python => !source.is_python_program(),
        language => language == Language::Matlab,
    })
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
            let Prepared { notes, result, .. } = handed.prepare(confinement, host);
            let notes = handed.bundle.notes.iter().chain(&notes);
            notes.for_each(|note| tell(&format!("{}: {note}", path.display())));
            result.map_err(|failure| failure.cause)
        };
        own.get_or_init(prepare).clone()
    })
}
