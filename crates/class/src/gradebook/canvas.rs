//! The columns of Canvas's exported gradebook, whose headings are English in every language.

use super::maximum::{Maximum, is_number};
use super::table::{Table, plain, whole_number};
use super::{Gradebook, Hints, Listed, Sheet};
use crate::Site;

/// The assignment that Canvas is asked to make, if the gradebook has none to fill.
const NEW_COLUMN: &str = "Connect Four";
const LOGINS: [&str; 3] = ["SIS User ID", "SIS Login ID", "Integration ID"];
/// For a student who is excused, and for one who does not have the assignment.
const NOT_GRADES: [&str; 2] = ["ex", "n/a"];

pub fn understand(mut sheet: Sheet, hints: Hints) -> Result<Gradebook, String> {
    let mut notes = Vec::new();
    let marks_column = match hints.column {
        Some(name) => named_column(&sheet.table, name).map_err(|cause| sheet.table.asking_for_column(&cause))?,
        None => open_assignment(&sheet, hints).unwrap_or_else(|| {
            notes.push(format!(
                "The marks go to a new assignment, \"{NEW_COLUMN}\", which has no grade or excuse \
                 that you entered in another. --gradebook-column names an assignment to fill instead."
            ));
            add_assignment(&mut sheet)
        }),
    };
    let table = &sheet.table;
    let maximum = points_row(&sheet).map_or("", |row| table.cell(row, marks_column));
    let maximum = Maximum::parse(maximum)?;
    let names = ["Student", "LastName", "FirstName"].map(|heading| table.column(heading));
    let logins = LOGINS.map(|heading| table.column(heading));
    let list = |(row, number): &(usize, String)| {
        let cells =
            |columns: [_; 3]| columns.into_iter().filter_map(|own| table.filled_cell(*row, own));
        Listed {
            number: number.clone(),
            name: Some(Vec::from_iter(cells(names)).join(", ")).filter(|name| !name.is_empty()),
            logins: cells(logins).map(|own| whole_number(&own).unwrap_or(&own).into()).collect(),
            entered: table.filled_cell(*row, Some(marks_column)),
            row: *row,
            ..Listed::default()
        }
    };
    let listed = sheet.students.iter().map(list).collect();
    let Sheet { site, table, .. } = sheet;
    Ok(Gradebook { site, listed, notes, table, maximum, marks_column, comments_column: None })
}

/// It comes before the students, and after any row that says how marks are posted.
fn points_row(sheet: &Sheet) -> Option<usize> {
    let is_named = |&row: &usize| sheet.table.column_in(row, "Points Possible").is_some();
    let has_points = |&row: &usize| sheet.table.rows[row].iter().any(|cell| is_number(cell.trim()));
    let above_students = 1..sheet.rows().next()?;
    // A spreadsheet may have sorted it among the students.
    (1..sheet.table.rows.len()).find(is_named).or_else(|| above_students.rev().find(has_points))
}

/// Canvas ends the heading of an assignment with its number in brackets.
fn assignment(table: &Table, column: usize) -> Option<String> {
    let heading = plain(table.cell(0, column));
    let (name, number) = heading.strip_suffix(')')?.rsplit_once(" (")?;
    number.parse::<u64>().ok().map(|_| name.into())
}

fn named_column(table: &Table, name: &str) -> Result<usize, String> {
    let mut named = (0..table.width()).filter(|&own| assignment(table, own) == Some(plain(name)));
    match (table.column(name), named.next(), named.next()) {
        (Some(column), ..) | (_, Some(column), None) => Ok(column),
        (_, None, _) => Err(format!("it has no column {name:?}")),
        _ => Err(format!("several assignments are called {name:?}")),
    }
}

/// The only assignment, unless its grades show that it is an earlier one.
fn open_assignment(sheet: &Sheet, hints: Hints) -> Option<usize> {
    let table = &sheet.table;
    named_column(table, NEW_COLUMN).ok().or_else(|| {
        let mut assignments = (0..table.width()).filter(|&own| assignment(table, own).is_some());
        let only = assignments.next().filter(|_| assignments.next().is_none())?;
        let is_grade = |cell: &&str| !cell.is_empty() && !NOT_GRADES.contains(&&*plain(cell));
        let grades = sheet.cells(only).filter(is_grade).count();
        // Work that came from Canvas has an assignment there, in which a few may be graded by hand.
        let has_few = hints.site == Site::Canvas && 2 * grades <= hints.names.len();
        (grades == 0 || has_few).then_some(only)
    })
}

fn add_assignment(sheet: &mut Sheet) -> usize {
    let points_row = points_row(sheet);
    let table = &mut sheet.table;
    let column = table.rows.iter().map(Vec::len).max().unwrap_or_default();
    (0..table.rows.len()).for_each(|row| table.set(row, column, String::new()));
    table.set(0, column, NEW_COLUMN.into());
    points_row.into_iter().for_each(|row| table.set(row, column, "100".into()));
    column
}
