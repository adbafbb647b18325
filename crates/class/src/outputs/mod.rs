//! The files that a run leaves in the class's folder.

mod table;
mod written;

use std::collections::HashSet;
use std::path::Path;

use connect4_arena::inner::printable;
use connect4_engine::record::{Header, format_games};

use crate::roster::{Outcome, Uploads};
use crate::{ClassError, LADDER, Marked, Marks, pages};

pub use self::written::LIST;

const MARKS: &str = "marks.csv";
const GAMES: &str = "games.jsonl";
const INDEX: &str = "index.html";
const FEEDBACK: &str = "feedback";
const PUBLIC: &str = "public";
const GRADEBOOK: &str = "gradebook.csv";
const FEEDBACK_ZIP: &str = "feedback.zip";
pub const NAMES: [&str; 7] = [MARKS, GAMES, INDEX, FEEDBACK, PUBLIC, GRADEBOOK, FEEDBACK_ZIP];

/// Gives a note on each file of the teacher's that is in the way.
pub fn write(
    marks: &Marks,
    outcomes: Vec<Outcome>,
    uploads: &Uploads,
    has_pseudonyms: bool,
    out: &Path,
) -> Result<Vec<String>, ClassError> {
    let pages =
        Vec::from_iter(page_names(&marks.students).iter().map(|own| format!("{FEEDBACK}/{own}")));
    let students =
        marks.students.iter().filter(|own| !own.ladder.is_empty()).map(|own| own.player.as_str());
    let header =
        Header::new(marks.terms.rules).with_players(students.chain(LADDER.map(|rung| rung.0)));
    let games =
        format_games(&header, &marks.games()).map_err(ClassError::in_file(&out.join(GAMES)))?;
    let mut files = vec![
        (MARKS.to_owned(), table::marks_csv(marks, &pages, has_pseudonyms)),
        (GAMES.to_owned(), games.into_bytes()),
        (INDEX.to_owned(), pages::index(marks, has_pseudonyms).into_bytes()),
        (format!("{PUBLIC}/{INDEX}"), pages::index(marks, true).into_bytes()),
    ];
    let feedback = outcomes.into_iter().map(|own| own.page.into_bytes());
    files.extend(pages.into_iter().zip(feedback));
    files.extend(uploads.gradebook.clone().map(|bytes| (GRADEBOOK.to_owned(), bytes)));
    files.extend(uploads.feedback_zip.clone().map(|bytes| (FEEDBACK_ZIP.to_owned(), bytes)));
    written::replace(out, files)
}

pub fn outcomes(marks: &Marks) -> Vec<Outcome> {
    let outcome = |student: &Marked| {
        let trouble = student.trouble().filter(|_| student.mark.is_some());
        Outcome {
            mark: student.mark,
            comment: trouble.map(|own| format!("{}: {own}", student.status())).unwrap_or_default(),
            page: pages::feedback(student, marks),
        }
    };
    marks.students.iter().map(outcome).collect()
}

/// They differ even where a file system ignores letter case.
fn page_names(students: &[Marked]) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |student: &Marked| {
        let is_in_name = student.id.ends_with(&student.name);
        let text = if is_in_name {
            student.name.clone()
        } else {
            format!("{} {}", student.name, student.id)
        };
        let text = printable(&text).replace('\u{fffd}', " ");
        let words: Vec<_> = text
            .split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && c != '_')
            .filter(|word| !word.is_empty())
            .collect();
        let mut stem = words.join("-");
        stem.truncate(stem.floor_char_boundary(120));
        while stem.is_empty() || !taken.insert(stem.to_lowercase()) {
            stem.push('_');
        }
        stem + ".html"
    };
    students.iter().map(name).collect()
}
