//! Bots that are compiled, and those that the teacher's commands build and run.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use connect4_arena::inner::{Entry, command_words};

use super::build::{self, Recipe};
use super::candidates::Candidate;
use super::source::{Language, Source};
use super::workshop::Workshop;
use super::{CALL_ADVICE, Certainty, Failure, Handed, Ready, no_bot};
use crate::courses::Marking;
use crate::files::places_in;
use crate::{Status, archive, harness, machine};

const BUILD_TIME: Duration = Duration::from_secs(300);
const CPP_CALL: &str = "connect4_call.cpp";

/// All the candidates of one Makefile or one Cargo project are one build. Without a Makefile,
/// there is no second way to build.
pub fn drop_repeats(candidates: &mut Vec<Candidate>, root: &Path, handed: &Handed) {
    let mut projects = HashSet::new();
    candidates.retain(|own| match Recipe::of_project(root, own.source) {
        _ if handed.choice.call.is_some() => true,
        Some(project) if own.follows_makefile => projects.insert((project.folder, project.build)),
        project => own.follows_makefile || project.is_some() && own.source.has_main(),
    });
}

impl Workshop<'_> {
    pub fn program(&self, candidate: &Candidate) -> Result<Vec<Ready>, Failure> {
        let call = self.call(candidate);
        let main = self.adapted(candidate.source)?;
        let is_lab = self.course.marking == Marking::Transcripts;
        let project = Recipe::of_project(self.root(), &main).filter(|_| candidate.follows_makefile);
        let lacks_main = call.is_none() && project.is_none() && !main.has_main();
        let no_main = || no_bot(format!("{} has no `main`. {CALL_ADVICE}", candidate.name()));
        if lacks_main && !main.language.goes_with(Language::C) {
            return Err(no_main());
        }
        // The lab's marker does not optimise, and work that passes there may rely on that.
        let flags = if is_lab { "-O0" } else { "-O2" };
        let (folder, commands) = match (main.language, &call) {
            (Language::Java, call) => self.java(&main, call.as_deref())?,
            (Language::Rust, Some(_)) => {
                return Err(no_bot("a `call` cannot be made in Rust, so use an adapter".into()));
            }
            (_, Some(call)) => self.follow(self.cpp_call(&main, call)?)?,
            _ => {
                let alone = || Recipe::of_sources(self.root(), &main, &self.sources(), flags);
                // Only the linker can tell, since an included file may have the `main`.
                let is_unlinked = |own: &Failure| lacks_main && own.cause.contains("main'");
                self.follow(project.unwrap_or_else(alone))
                    .map_err(|own| if is_unlinked(&own) { no_main() } else { own })?
            }
        };
        let kind = match main.language {
            Language::C => "a program in C",
            Language::Cpp => "a program in C++",
            Language::Java => "a program in Java",
            _ => "a program in Rust",
        };
        let is_sure = call.is_some() || is_lab || self.sources().iter().any(Source::names_a_field);
        let certainty = if is_sure { Certainty::Meant } else { Certainty::Guess };
        let has_several = commands.len() > 1;
        let ready = |command: Vec<String>| {
            let name = match has_several {
                true => format!("{} (the program {})", candidate.name(), &command[0][2..]),
                false => candidate.name(),
            };
            let entry = match call {
                Some(_) => Entry::Harness(command, self.course.spare),
                None => Entry::Program(command),
            };
            Ready { certainty, is_called: call.is_some(), ..self.ready(name, kind, &folder, entry) }
        };
        Ok(commands.into_iter().map(ready).collect())
    }

    /// The teacher's commands start in the innermost folder that holds all the work.
    pub fn as_told(&self, run: &str) -> Result<Ready, Failure> {
        let places = places_in(self.root());
        let work: Vec<_> = places.iter().filter(|place| archive::stem(place).is_none()).collect();
        let first = work.first().ok_or_else(|| no_bot("no file was handed in".to_owned()))?;
        let mut folders = first.ancestors().skip(1);
        let folder = folders.find(|folder| work.iter().all(|place| place.starts_with(folder)));
        let folder = folder.unwrap_or("".as_ref()).to_owned();
        self.handed.included.copy_to(&self.root().join(&folder)).map_err(no_bot)?;
        let (folder, mut commands) =
            self.follow(Recipe { folder, build: Vec::new(), run: command_words(run).ok() })?;
        let entry = Entry::Program(commands.remove(0));
        Ok(self.ready(format!("the command {run}"), "", &folder, entry))
    }

    /// Builds, and gives the folder with the command of each program that was made.
    pub fn follow(&self, recipe: Recipe) -> Result<(PathBuf, Vec<Vec<String>>), Failure> {
        let Recipe { folder, build, run } = recipe;
        let failed = |cause| Failure { status: Status::BuildFailed, cause };
        let (whole, choice) = (self.root().join(&folder), &self.handed.choice);
        let before = build::programs_in(&whole);
        let (build, run) = match &choice.build {
            Some(told) => (
                build::in_shell(told, &whole).map_err(failed)?,
                run.filter(|_| choice.run.is_some()),
            ),
            None => (build, run),
        };
        if !build.is_empty() {
            let command = choice.build.clone().unwrap_or_else(|| build.join(" "));
            let (confinement, place) = (self.venue.factory.confinement(), (self.root(), &*folder));
            machine::beside_others(|| confinement.build(&build, place, BUILD_TIME, self.host))
                .map_err(|cause| {
                    failed(format!("{}: {cause}\n\nThe command was: {command}", build[0]))
                })?;
        }
        let made = || build::made_programs(&whole, &before);
        let commands = run.map_or_else(made, |run| Ok(vec![run])).map_err(failed)?;
        let programs = commands.iter().filter_map(|command| command.first());
        programs
            .filter(|word| word.starts_with("./"))
            .for_each(|word| build::make_executable(&whole.join(word)));
        Ok((folder, commands))
    }

    fn cpp_call(&self, main: &Source, call: &str) -> Result<Recipe, Failure> {
        for (name, text) in harness::CPP {
            self.write_beside(main, name, text)?;
        }
        let file = main.place.file_name().unwrap_or_default().to_string_lossy();
        let text = harness::cpp_call(call, &file);
        let place = self.write_beside(main, CPP_CALL, &text)?;
        let caller = Source { place, language: Language::Cpp, text };
        // The flag lets most of C pass as C++.
        Ok(Recipe::of_sources(self.root(), &caller, &self.sources(), "-O2 -fpermissive"))
    }
}
