//! The files that a run leaves in the class's folder.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use connect4_arena::as_cell;
use connect4_engine::record::{Header, format_games};

use crate::roster::{Outcome, Uploads};
use crate::store::write_whole;
use crate::{ClassError, LADDER, Marked, Marks, pages};

const MARKS: &str = "marks.csv";
const GAMES: &str = "games.jsonl";
const INDEX: &str = "index.html";
const FEEDBACK: &str = "feedback";
const GRADEBOOK: &str = "gradebook.csv";
const FEEDBACK_ZIP: &str = "feedback.zip";
pub const NAMES: [&str; 6] = [MARKS, GAMES, INDEX, FEEDBACK, GRADEBOOK, FEEDBACK_ZIP];

const COLUMNS: &str = "student,id,status,kept_outcome,elo,elo_error,forfeits,mark,perfect,\
    ladder_score,class_elo,rank,late,pseudonym,bot,feedback,notes";

pub fn write(marks: &Marks, out: &Path) -> Result<(), ClassError> {
    let pages = page_names(&marks.students);
    write_whole(&out.join(MARKS), &marks_csv(marks, &pages))?;
    let students =
        marks.students.iter().filter(|own| own.elo.is_some()).map(|own| own.player.as_str());
    let header =
        Header::new(marks.terms.rules).with_players(students.chain(LADDER.map(|rung| rung.0)));
    let games =
        format_games(&header, &marks.games()).map_err(ClassError::in_file(&out.join(GAMES)))?;
    write_whole(&out.join(GAMES), games.as_bytes())?;
    write_whole(&out.join(INDEX), pages::index(marks).as_bytes())?;
    let folder = out.join(FEEDBACK);
    for (student, name) in marks.students.iter().zip(&pages) {
        write_whole(&folder.join(name), pages::feedback(student, marks).as_bytes())?;
    }
    // The page of a student who is gone, or who has another name now, could be handed out by mistake.
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let is_current = pages.iter().any(|name| entry.file_name() == name.as_str());
        if !is_current && fs::read_to_string(entry.path()).is_ok_and(|page| pages::is_ours(&page)) {
            fs::remove_file(entry.path()).map_err(ClassError::in_file(&entry.path()))?;
        }
    }
    Ok(())
}

pub fn outcomes(marks: &Marks) -> Vec<Outcome> {
    let outcome = |student: &Marked| Outcome {
        mark: Some(student.mark),
        comment: student
            .trouble()
            .map(|trouble| format!("{}: {trouble}", student.status()))
            .unwrap_or_default(),
        page: pages::feedback(student, marks),
    };
    marks.students.iter().map(outcome).collect()
}

pub fn write_uploads(uploads: &Uploads, out: &Path) -> Result<(), ClassError> {
    for (name, bytes) in [(GRADEBOOK, &uploads.gradebook), (FEEDBACK_ZIP, &uploads.feedback_zip)] {
        bytes.iter().try_for_each(|bytes| write_whole(&out.join(name), bytes))?;
    }
    Ok(())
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

fn marks_csv(marks: &Marks, pages: &[String]) -> Vec<u8> {
    let ranking = marks.ranking();
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(COLUMNS.split(',')).expect("memory takes any write");
    for (place, (student, page)) in marks.students.iter().zip(pages).enumerate() {
        let figure = |value: Option<f64>, digits: usize| {
            value.map(|own| format!("{own:.digits$}")).unwrap_or_default()
        };
        let grade = student.assessment.grade.as_ref();
        let notes = student.trouble().into_iter().chain(student.notes());
        let row = [
            as_cell(&student.name),
            as_cell(&student.id),
            student.status().to_string(),
            figure(grade.map(|own| own.kept_outcome), 4),
            figure(student.elo.map(|own| own.elo), 1),
            figure(student.elo.and_then(|own| own.error), 1),
            student.forfeits().to_string(),
            figure(Some(student.mark), 1),
            figure(grade.map(|own| own.perfect), 4),
            figure(grade.map(|_| student.ladder_tally.score()), 4),
            figure(student.class_elo.map(|own| own.elo), 1),
            figure(ranking.iter().position(|&own| own == place).map(|rank| rank as f64 + 1.0), 0),
            u8::from(student.is_late).to_string(),
            student.pseudonym.clone().unwrap_or_default(),
            as_cell(student.assessment.bot.as_deref().unwrap_or_default()),
            format!("{FEEDBACK}/{page}"),
            as_cell(&Vec::from_iter(notes).join(" | ")),
        ];
        writer.write_record(row).expect("the rows are equally long");
    }
    writer.into_inner().expect("memory takes any write")
}
