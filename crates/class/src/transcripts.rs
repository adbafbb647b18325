//! Marks a console program by what it prints, white space aside.

use std::path::Path;

use connect4_arena::inner::{Entry, Ran, printable};
use connect4_engine::Host;
use serde::{Deserialize, Serialize};

use crate::files::{digest, extension, read_text};
use crate::submission::Ready;
use crate::venue::Venue;
use crate::{ClassError, machine};

/// An input is written to the program at once, so it must fit a pipe.
const LARGEST_INPUT: u64 = 16 << 10;
const LARGEST_OUTPUT: u64 = 512 << 10;
const MOST_CASES: usize = 500;

/// They stay within what the lab's assignment asks: numbers only, and no drawn round.
const BUILT_IN: [(&str, &str); 10] = [
    ("upright lines", "2 3 2 3 2 3 2\n5 1 5 1 5 1 5\n"),
    ("level lines at both edges", "0 0 1 1 2 2 3\n6 6 5 5 4 4 3\n"),
    ("rising diagonals", "0 1 1 2 2 3 2 3 3 6 3\n3 4 4 5 5 6 5 6 6 0 6\n"),
    ("falling diagonals", "6 5 5 4 4 3 4 3 3 0 3\n3 2 2 1 1 0 1 0 0 6 0\n"),
    ("Y wins the match", "0 4 1 4 0 4 1 4\n0 2 0 3 6 4 6 5\n"),
    ("three rounds", "3 4 3 4 3 4 3\n0 1 0 1 6 1 6 1\n1 1 2 2 4 4 3\n"),
    ("a full column", "4 4 4 4 4 4 4 4 0 1 0 1 0 1 0\n0 4 1 4 0 4 1 4\n"),
    ("columns off the board", "7 3 -1 4 3 12 4 3 4 3\n1 9 2 1 2 1 2 1\n"),
    ("no line round an edge", "5 3 6 3 0 2 1 5 6 0 6 0 6\n2 3 2 3 2 3 2\n"),
    ("the input ends early", "3 3 4\n"),
];

/// What `connect4 lab` prints for an input.
pub type Lab = fn(&str) -> String;

#[derive(Clone, Debug)]
pub struct Case {
    name: String,
    input: String,
    expected: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Transcripts {
    /// Of the cases that were run.
    pub digest: String,
    pub cases: Vec<Compared>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Compared {
    pub name: String,
    pub input: String,
    pub difference: Option<Difference>,
    /// Whether a second run, which is the one that counts, printed something else.
    pub varies: bool,
}

/// The first line that differs. A side that has ended by then is `None`.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Difference {
    /// In the program's output, from 1.
    pub line: usize,
    pub expected: Option<String>,
    pub found: Option<String>,
    /// How the program failed, if its output stops short for that reason.
    pub ending: Option<String>,
}

/// The built-in cases, and each `NAME.in` of `folder`, whose `NAME.out` replaces what `lab` prints.
pub fn cases(folder: Option<&Path>, lab: Lab) -> Result<Vec<Case>, ClassError> {
    let case = |(name, input): (&str, &str)| Case {
        name: name.into(),
        input: input.into(),
        expected: lab(input),
    };
    let mut cases = Vec::from(BUILT_IN.map(case));
    let Some(folder) = folder else { return Ok(cases) };
    let entries = folder.read_dir().map_err(ClassError::in_file(folder))?;
    let mut paths = Vec::from_iter(entries.flatten().map(|entry| entry.path()));
    paths.retain(|path| !crate::files::is_clutter(path.file_name().unwrap_or_default()));
    paths.sort();
    let with = |ending: &'static str| paths.iter().filter(move |path| extension(path) == ending);
    if !(1..=MOST_CASES).contains(&with("in").count()) {
        let cause = format!("it must hold 1 to {MOST_CASES} inputs, each named as NAME.in");
        return Err(ClassError::in_file(folder)(cause));
    }
    if let Some(lone) =
        with("out").find(|out| with("in").all(|own| own.file_stem() != out.file_stem()))
    {
        return Err(ClassError::in_file(lone)("it has no input of the same name"));
    }
    for path in with("in") {
        let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        // Without its line's end, a program meets the end of its input while it reads the last move.
        let input = read_text(path, LARGEST_INPUT)?;
        let mut own = case((&name, &String::from_iter(input.lines().flat_map(|own| [own, "\n"]))));
        if let Some(out) = with("out").find(|out| out.file_stem() == path.file_stem()) {
            own.expected = read_text(out, LARGEST_OUTPUT)?;
        }
        cases.push(own);
    }
    Ok(cases)
}

pub fn digest_of(cases: &[Case]) -> String {
    digest(&Vec::from_iter(cases.iter().flat_map(|own| [&own.name, &own.input, &own.expected])))
}

pub fn compare(ready: &Ready, venue: &Venue, host: &dyn Host) -> Transcripts {
    let (submission, time) = (&ready.submission, venue.move_time(ready.course));
    let words = match &submission.entry {
        Entry::Program(words) => words.as_slice(),
        _ => &[],
    };
    let compared = |case: &Case| {
        let run = || {
            let ran = venue.run_once(submission, (words, case.input.as_bytes()), time, host);
            let Ran { output, failure, is_timeout, .. } = ran.map_or_else(Ran::never, |own| own.0);
            let difference = difference(&case.expected, &String::from_utf8_lossy(&output));
            let ending = |own: &Difference| failure.filter(|_| own.found.is_none());
            (difference.map(|own| Difference { ending: ending(&own), ..own }), is_timeout)
        };
        let (first, is_timeout) = machine::beside_others(run);
        let again = match &first {
            None => None,
            Some(Difference { found: None, .. }) if is_timeout => machine::alone(run).0,
            Some(_) => machine::beside_others(run).0,
        };
        let (name, input) = (case.name.clone(), case.input.clone());
        Compared { name, input, varies: !is_timeout && first != again, difference: again }
    };
    Transcripts {
        digest: digest_of(&venue.cases),
        cases: venue.cases.iter().map(compared).collect(),
    }
}

pub fn difference(expected: &str, found: &str) -> Option<Difference> {
    fn marks(text: &str) -> impl Iterator<Item = (usize, &str, char)> {
        text.lines().zip(1..).flat_map(|(line, number)| {
            line.chars().filter(|own| !own.is_whitespace()).map(move |own| (number, line, own))
        })
    }
    let (mut wanted, mut given) = (marks(expected), marks(found));
    loop {
        let pair = [wanted.next(), given.next()];
        let [one, other] = pair.map(|own| own.map(|(.., mark)| mark));
        if one != other {
            let line = pair[1].map_or(found.trim_end().lines().count() + 1, |own| own.0);
            let [expected, found] =
                pair.map(|own| Some(printable(&format!("{:.200}", own?.1.trim()))));
            return Some(Difference { line, expected, found, ending: None });
        }
        one?;
    }
}

impl Transcripts {
    pub fn matched(&self) -> usize {
        self.cases.iter().filter(|case| case.difference.is_none()).count()
    }

    pub fn varies(&self) -> bool {
        self.cases.iter().any(|case| case.varies)
    }

    pub fn share(&self) -> f64 {
        self.matched() as f64 / self.cases.len().max(1) as f64
    }
}

impl Difference {
    pub fn in_words(&self) -> String {
        let line = self.line;
        let ending = self.ending.as_ref().map(|own| format!(", since {own}")).unwrap_or_default();
        match (&self.expected, &self.found) {
            (Some(expected), Some(found)) => {
                format!("Line {line} is `{found}`, and should be `{expected}`.")
            }
            (Some(expected), None) => format!("The output ends before `{expected}`{ending}."),
            (None, found) => format!(
                "Line {line} is `{}`, where the output should have ended.",
                found.as_deref().unwrap_or_default()
            ),
        }
    }
}

#[test]
fn the_first_line_that_differs_is_found_whatever_the_spacing() {
    let words = |found: &str| difference("Game 1\nR_ _\nR won!\n", found).map(|own| own.in_words());
    assert_eq!(words("\nGame  1 R__\r\n\tR won !"), None);
    assert_eq!(words("Game 1\n\nR_Y\nY won!").unwrap(), "Line 3 is `R_Y`, and should be `R_ _`.");
    assert_eq!(words("Game 1\nR__\n").unwrap(), "The output ends before `R won!`.");
    assert!(words("Game 1\nR__\nR won!\nBye").unwrap().starts_with("Line 4 is `Bye`, where"));
}
