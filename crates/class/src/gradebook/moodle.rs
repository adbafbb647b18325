//! The columns of Moodle's grading worksheet.
//!
//! English headings are read. In other languages the order tells, which is always this one, with
//! the optional columns in brackets: identifier, (name), (mail address and other fields), status,
//! (dates of overrides), (group), (marker), grade, maximum or scale, (workflow), whether the grade
//! can be changed, (time of the submission), (online text), time of the grade, (comments).

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::languages::LANGUAGES;
use super::maximum::{Maximum, is_number};
use super::status::{self, State};
use super::table::{plain, split_id, whole_number};
use super::{Gradebook, Hints, Listed, Sheet};
use crate::Site;
use crate::roster::names::in_moodle_file;

const TIME_OF_GRADE: &str = "Last modified (grade)";

/// A year and a time of day, or the dash that stands for never.
static TIME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^-$|^[^<]{0,60}(\d{4}.{0,40}\d\s?[:.h時]\s?\d\d|\d:\d\d.{0,40}\d{4})[^<]{0,30}$")
        .expect("it is valid")
});

pub fn understand(sheet: Sheet, hints: Hints) -> Result<Gradebook, String> {
    let table = &sheet.table;
    let is_english = table.column("Identifier").is_some();
    let english = |heading: &str| table.column(heading).filter(|_| is_english);
    let own_grade = english("Grade").or_else(|| grade_by_order(&sheet));
    let marks_column = match hints.column {
        Some(name) => table.column(name).ok_or_else(|| format!("it has no column {name:?}")),
        None => own_grade.ok_or_else(|| "its column for the grades cannot be told".to_owned()),
    }
    .map_err(|cause| table.asking_for_column(&cause))?;
    let grade = own_grade.unwrap_or(marks_column);
    let maximum = match (english("Scale"), english("Maximum grade")) {
        (Some(_), _) => Maximum::Scale,
        (_, None) if is_english => Maximum::Missing,
        (_, column) => common_maximum(&sheet, column.unwrap_or(grade + 1))?,
    };

    let before = Vec::from_iter(sheet.id_column + 1..grade);
    let [group, status, name, can_change, comments_column] = match is_english {
        true => ["Group", "Status", "Full name", "Grade can be changed", "Feedback comments"]
            .map(english),
        false => {
            let group = group_among(&sheet, &before, hints);
            let status = status_among(&sheet, &before, group);
            let name = before.first().copied().filter(|&own| ![group, status].contains(&Some(own)));
            [group, status, name, can_change_after(&sheet, grade), comments_after(&sheet, grade)]
        }
    };
    let fields = before.iter().take_while(|&&own| ![group, status].contains(&Some(own)));
    let fields = Vec::from_iter(fields.filter(|&&own| Some(own) != name));

    let list = |(row, number): &(usize, String)| {
        let cell = |column| table.filled_cell(*row, column);
        let logins = fields.iter().filter_map(|&&column| cell(Some(column)));
        let label = split_id(table.cell(*row, sheet.id_column)).unwrap_or_default().0;
        Listed {
            number: number.clone(),
            label: label.into(),
            name: cell(name),
            logins: logins.map(|own| whole_number(&own).unwrap_or(&own).into()).collect(),
            group: group.map(|column| table.cell(*row, column).into()),
            status: cell(status),
            entered: cell(Some(marks_column)).filter(|grade| grade != "-"),
            is_locked: cell(can_change).is_some_and(|answer| is_no(&answer)),
            row: *row,
        }
    };
    let listed = sheet.students.iter().map(list).collect();
    let notes = Vec::from_iter((is_english && english(TIME_OF_GRADE).is_none()).then(|| {
        format!("The worksheet lacks the column \"{TIME_OF_GRADE}\", which Moodle's upload needs.")
    }));
    let comments_column = comments_column.filter(|&own| own != marks_column);
    let Sheet { site, table, .. } = sheet;
    Ok(Gradebook { site, listed, notes, table, maximum, marks_column, comments_column })
}

/// An assignment has one maximum, so a row that lacks it has that of the others.
fn common_maximum(sheet: &Sheet, column: usize) -> Result<Maximum, String> {
    let mut cells = sheet.cells(column).filter(|cell| !cell.is_empty());
    let first = cells.next().unwrap_or_default();
    let maximum = Maximum::parse(first)?;
    let full = maximum.points(100.0).map(|points| points.replace(',', "."));
    for cell in cells {
        if Maximum::parse(cell)?.points(100.0).map(|points| points.replace(',', ".")) != full {
            return Err(format!("the maximum is {first:?} in one row, but {cell:?} in another"));
        }
    }
    Ok(maximum)
}

/// The column before the only one that can be the maximum, which is the same in every row.
fn grade_by_order(sheet: &Sheet) -> Option<usize> {
    let is_grade = |&column: &usize| {
        let maximum = sheet.cells(column + 1).next().unwrap_or_default();
        let steps = Vec::from_iter(maximum.lines().map(str::trim));
        let fits = |grade: &str| match steps.len() {
            2.. => grade.is_empty() || steps.contains(&grade),
            _ => is_number(maximum) && (grade.is_empty() || is_number(grade)),
        };
        sheet.cells(column + 1).all(|own| own == maximum)
            && sheet.cells(column).all(fits)
            // Otherwise these are two of the fields before the status, or a marker and the grade.
            && !sheet.cells(column + 2).any(|own| is_number(own) || has_known_state(own))
    };
    let mut candidates = (sheet.id_column + 1..sheet.table.width()).filter(is_grade);
    candidates.next().filter(|_| candidates.next().is_none())
}

/// By its heading, or else by the names of the submissions, which are the groups' if there are any.
fn group_among(sheet: &Sheet, columns: &[usize], hints: Hints) -> Option<usize> {
    // A teacher's own folders may be named as any of the fields is.
    let names = if hints.site == Site::Moodle { hints.names } else { &[] };
    let names: HashSet<_> = names.iter().map(|name| in_moodle_file(name)).collect();
    let is_headed = |column: &usize| {
        let heading = plain(sheet.table.cell(0, *column));
        LANGUAGES.iter().any(|own| plain(own.group) == heading)
    };
    let has_names = |column: &usize| {
        sheet.cells(*column).any(|own| !own.is_empty() && names.contains(&in_moodle_file(own)))
    };
    // Only the marker can stand between it and the grade, and the status always comes before it.
    let mut last = columns
        .iter()
        .copied()
        .skip(1)
        .rev()
        .take(2)
        .take_while(|&own| !sheet.cells(own).all(has_known_state));
    last.clone().find(is_headed).or_else(|| last.find(has_names))
}

fn status_among(sheet: &Sheet, columns: &[usize], group: Option<usize>) -> Option<usize> {
    let columns = columns.iter().copied().filter(|&own| group.is_none_or(|group| own < group));
    let mut worded = columns.rev().filter(|&column| {
        let is_status = |own: &str| own.contains(char::is_alphabetic) && !own.contains('@');
        let has_remarks = sheet.cells(column).any(|own| own.contains(" - "));
        sheet.cells(column).all(is_status) && (has_remarks || !is_time(sheet, column))
    });
    let with = |sign: fn(&str) -> bool| worded.clone().find(|&own| sheet.cells(own).any(sign));
    with(has_known_state)
        .or_else(|| with(status::has_lateness))
        // A worksheet that was cut down to the names has no status.
        .or_else(|| worded.find(|&own| own > sheet.id_column + 1))
}

fn can_change_after(sheet: &Sheet, grade: usize) -> Option<usize> {
    (grade + 2..=grade + 3).find(|&column| sheet.cells(column).any(is_no))
}

/// They follow the time of the grade, which is the last of the times.
fn comments_after(sheet: &Sheet, grade: usize) -> Option<usize> {
    let after = grade + 2..sheet.table.width();
    let times = Vec::from_iter(after.clone().filter(|&column| is_time(sheet, column)));
    let column = match times[..] {
        [_, .., last] => last + 1,
        _ => after.clone().next_back().filter(|last| !times.contains(last))?,
    };
    let is_answer = times.is_empty() && sheet.cells(column).all(|own| !own.is_empty());
    (after.contains(&column) && !is_answer).then_some(column)
}

fn is_time(sheet: &Sheet, column: usize) -> bool {
    sheet.cells(column).all(|own| TIME.is_match(own))
}

fn is_no(answer: &str) -> bool {
    LANGUAGES.iter().any(|own| own.no == answer)
}

fn has_known_state(cell: &str) -> bool {
    status::state(cell) != State::Unknown
}
