//! The shapes in which courses have their work handed in.

mod list;

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use connect4_arena::inner::Spare;

use crate::submission::Language;

pub use self::list::{COURSES, PLAIN};

/// How a course's work is recognised and run. The patterns are regular expressions.
#[derive(Debug)]
pub struct Course {
    pub name: &'static str,
    /// What is run, in a few words.
    pub summary: &'static str,
    pub(crate) language: Option<Language>,
    /// The bot's file matches all of these.
    pub(crate) signs: &'static [&'static str],
    /// The file that the course imports, which goes before a draft beside it.
    pub(crate) file: Option<&'static str>,
    /// What to call, as in a teacher's settings. Without it, the work is an agent or a program.
    pub(crate) call: Option<&'static str>,
    /// Where the student names the class, which is `{name}` in the call.
    pub(crate) classes: Option<Classes>,
    /// The module of the Python harness that adds to the call's vocabulary.
    pub(crate) harness: Option<&'static str>,
    /// What the course would have put beside the work.
    pub(crate) supplies: &'static [Supply],
    /// Whether the course imports the bot's file. Otherwise its author ran it.
    pub(crate) is_imported: bool,
    /// Matches the statements that are the course's, and that no mark rests on.
    pub(crate) scaffolding: Option<&'static str>,
    /// It holds unless `--move-time` is given.
    pub(crate) move_time: Duration,
    pub(crate) spare: Spare,
    /// Whether a bot thinks until it is stopped, and so plays worse on a busy machine.
    pub(crate) has_deadline: bool,
    pub(crate) marking: Marking,
}

#[derive(Debug)]
pub(crate) struct Classes {
    /// Its first group is a class's name.
    pub pattern: &'static str,
    /// The name of the class that the course marks.
    pub preferred: &'static str,
    /// The names of the players that come with the course.
    pub provided: &'static str,
}

/// A file that is added unless a file's name starts with `unless`.
#[derive(Debug)]
pub(crate) struct Supply {
    pub name: &'static str,
    pub unless: &'static str,
    pub text: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marking {
    Strength,
    /// All right solutions play alike, so only a reference tells them from wrong ones.
    Agreement,
    Transcripts,
}

impl PartialEq for Course {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl FromStr for &'static Course {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        COURSES.iter().find(|own| own.name == name).ok_or_else(|| {
            let names = Vec::from_iter(COURSES.iter().map(|own| own.name));
            format!("the courses are {}, and not {name:?}", names.join(", "))
        })
    }
}

impl fmt::Display for Course {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.summary)
    }
}
