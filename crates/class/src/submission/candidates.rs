//! What in a submission could be the bot, from the likeliest down.

use std::cmp::Reverse;
use std::path::Path;

use regex::Regex;

use super::source::{Language, Likeness, Source, usual_name};
use crate::courses::{COURSES, Course, Marking, PLAIN};
use crate::files::slashed;

/// More files than this are not compared with each other.
const MOST_COMPARED: usize = 200;
/// Tests, samples, old versions, and what a course hands out.
const ASIDE: [&str; 20] = [
    "backup",
    "baseline",
    "dummy",
    "example",
    "examples",
    "human",
    "old",
    "opponent",
    "opponents",
    "provided",
    "random",
    "release",
    "sample",
    "setup",
    "skeleton",
    "starter",
    "template",
    "test",
    "tests",
    "train",
];

#[derive(Clone, Debug)]
pub struct Candidate<'s> {
    pub source: &'s Source,
    /// The class that the course's call is made on.
    pub class: Option<String>,
    /// Whether a Makefile builds it, if it has one.
    pub follows_makefile: bool,
    pub standing: Standing,
}

/// Candidates of one standing are a close choice. The fields count in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    /// How many of the names it defines that the teacher's settings use.
    pub wanted: usize,
    pub is_own_work: bool,
    pub likeness: Likeness,
    pub is_the_courses_file: bool,
    /// The class that the course marks, or the build that the student wrote.
    pub is_preferred: bool,
    pub is_no_helper: bool,
}

impl Candidate<'_> {
    pub fn name(&self) -> String {
        let file = slashed(&self.source.place);
        match &self.class {
            Some(class) if *class != self.source.stem() => format!("{file} ({class})"),
            _ if self.follows_makefile => file,
            _ => format!("{file} (without its Makefile)"),
        }
    }
}

/// The first course whose signs a file shows. A course that calls into the work gives way to an
/// agent or a program, which may well be built on that course's code.
pub fn recognise(sources: &[&Source]) -> &'static Course {
    let plays_by_itself = sources.iter().any(|own| own.plays_by_itself() && !is_aside(&own.place));
    let fits = |course: &&Course| {
        let is_called = course.call.is_some() || course.marking == Marking::Transcripts;
        !(is_called && plays_by_itself || with_signs(course, sources).is_empty())
    };
    COURSES.iter().find(fits).unwrap_or(&PLAIN)
}

fn with_signs<'s>(course: &Course, sources: &[&'s Source]) -> Vec<&'s Source> {
    let is_written_in = |own: &&Source| course.language.is_none_or(|it| it.goes_with(own.language));
    let mut found: Vec<_> = sources.iter().copied().filter(is_written_in).collect();
    for sign in course.signs {
        found.retain(|own| own.matches(sign));
    }
    found
}

/// `wanted` has the names that the teacher's call, adapter or function use. With `is_called`,
/// the teacher's call replaces the course's.
pub fn of<'s>(
    sources: &[&'s Source],
    course: &Course,
    wanted: &[String],
    is_called: bool,
) -> Vec<Candidate<'s>> {
    let is_lab = course.marking == Marking::Transcripts;
    let has_own_call = course.call.is_some() && !is_called;
    let sources = match has_own_call {
        true => with_signs(course, sources),
        false => sources.to_vec(),
    };
    let clear = sources.iter().filter(|own| own.likeness() == Likeness::Clear);
    let clear = Vec::from_iter(clear.filter(|own| !is_aside(&own.place)).take(MOST_COMPARED));
    let classes = course.classes.as_ref().filter(|_| has_own_call).map(|own| {
        [own.pattern, own.preferred, own.provided].map(|own| Regex::new(own).expect("it is valid"))
    });
    let mut found = Vec::new();
    for &source in &sources {
        let standing = Standing {
            wanted: wanted.iter().filter(|name| source.defines(name, is_called)).count(),
            is_own_work: !is_aside(&source.place),
            likeness: match has_own_call || is_called {
                true => Likeness::Clear,
                false if is_lab && source.language == Language::Python => Likeness::Some,
                false => source.likeness(),
            },
            is_the_courses_file: course.file.is_some_and(|name| is_named(&source.place, name)),
            is_preferred: true,
            is_no_helper: is_called || !clear.iter().any(|other| other.uses(source)),
        };
        let whole = Candidate { source, class: None, follows_makefile: true, standing };
        match &classes {
            Some([pattern, preferred, provided]) => {
                let names = pattern.captures_iter(&source.text).map(|own| own[1].to_owned());
                found.extend(names.filter(|name| !provided.is_match(name)).map(|name| Candidate {
                    standing: Standing { is_preferred: preferred.is_match(&name), ..standing },
                    class: Some(name),
                    ..whole.clone()
                }));
            }
            None if is_called && standing.wanted == 0 => {}
            // The lab's marker compiles the sources by itself, whatever the Makefile says.
            None if is_lab && source.language.goes_with(Language::C) => {
                let standing = Standing { is_preferred: false, ..standing };
                found.push(Candidate { follows_makefile: false, standing, ..whole.clone() });
                found.push(whole);
            }
            None => found.push(whole),
        }
    }
    found.sort_by_cached_key(|Candidate { source, standing, .. }| {
        let name = usual_name(&source.place).unwrap_or(usize::MAX);
        let is_notebook = source.language == Language::Notebook;
        (Reverse(*standing), is_notebook, source.place.iter().count(), name, source.language)
    });
    found
}

/// Whether `place` ends as the teacher wrote it, in any letter case.
pub fn is_named(place: &Path, wanted: &str) -> bool {
    let (place, wanted) = (slashed(place).to_lowercase(), wanted.to_lowercase().replace('\\', "/"));
    Path::new(&place).ends_with(wanted.trim_start_matches("./").trim_end_matches(".txt"))
}

fn is_aside(place: &Path) -> bool {
    let place = slashed(place).to_lowercase();
    place.ends_with("build.rs")
        || place.split(|c: char| !c.is_alphabetic()).any(|word| ASIDE.contains(&word))
}
