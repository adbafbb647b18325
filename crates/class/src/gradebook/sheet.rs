//! Whose gradebook a table is, where its heading lies, and which rows are students.

use std::collections::HashSet;

use super::languages::LANGUAGES;
use super::table::{Table, plain, split_id, whole_number};
use crate::Site;

/// How far down a title may push the heading.
pub const MOST_TITLE_ROWS: usize = 30;

#[derive(Clone, Debug)]
pub struct Sheet {
    pub(super) site: Site,
    /// The heading comes first.
    pub(super) table: Table,
    pub(super) id_column: usize,
    /// The row and the number of each.
    pub(super) students: Vec<(usize, String)>,
}

impl Sheet {
    pub fn parse(text: &str) -> Result<Self, String> {
        let tables = Vec::from_iter(Table::readings(text));
        let find = |finder: Finder| {
            let found = tables.iter().filter_map(|table| {
                let mut rows = 0..table.rows.len().min(MOST_TITLE_ROWS);
                rows.find_map(|row| Some((table, row, finder(table, row)?)))
            });
            found.max_by_key(|(table, row, _)| table.rows[*row].len())
        };
        let finders: [(Site, Finder); 3] = [
            (Site::Moodle, named_participants),
            (Site::Canvas, canvas_ids),
            (Site::Moodle, leading_participants),
        ];
        let (site, (table, heading, id_column)) =
            finders.into_iter().find_map(|(site, finder)| Some((site, find(finder)?))).ok_or(
                "it is neither Moodle's grading worksheet nor Canvas's gradebook, or it lists no student",
            )?;
        let table = table.clone().starting_at(heading);
        let mut sheet = Self { site, table, id_column, students: Vec::new() };
        sheet.list_students()?;
        Ok(sheet)
    }

    /// Canvas's numbers of its students.
    pub fn canvas_numbers(&self) -> impl Iterator<Item = &str> {
        self.students.iter().filter(|_| self.site == Site::Canvas).map(|(_, own)| own.as_str())
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = usize> {
        self.students.iter().map(|(row, _)| *row)
    }

    pub(super) fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows().map(move |row| self.table.cell(row, column))
    }

    fn list_students(&mut self) -> Result<(), String> {
        let mut seen = HashSet::new();
        for row in 1..self.table.rows.len() {
            let cell = self.table.cell(row, self.id_column);
            let number = match self.site {
                Site::Canvas => whole_number(cell),
                _ => participant(cell).filter(|_| is_wide(&self.table, row)).map(|own| own.1),
            };
            let Some(number) = number.map(String::from) else {
                if cell.starts_with(|c: char| c.is_ascii_digit()) && is_wide(&self.table, row) {
                    return Err(format!(
                        "the id {cell:?} is not as the site wrote it; download the file again"
                    ));
                }
                continue;
            };
            if !seen.insert(number.clone()) {
                return Err(format!("it has two rows for the id {number}; remove one of them"));
            }
            if self.site == Site::Canvas {
                // Canvas would not know `501.0`.
                self.table.set(row, self.id_column, number.clone());
            }
            self.students.push((row, number));
        }
        match self.students.is_empty() {
            true => Err("it lists no student".into()),
            false => Ok(()),
        }
    }
}

/// Gives the column of the ids, if this row is the heading.
type Finder = fn(&Table, usize) -> Option<usize>;

/// In German and Japanese the heading is `ID`, as Canvas's is, so the cells below it decide.
fn named_participants(table: &Table, row: usize) -> Option<usize> {
    let mut columns = LANGUAGES.iter().filter_map(|own| table.column_in(row, own.identifier));
    // A second row of headings may come between.
    columns.find(|&column| (1..=2).any(|below| starts_participants(table, row + below, column)))
}

/// In any other language the ids come first.
fn leading_participants(table: &Table, row: usize) -> Option<usize> {
    let column = table.rows[row].iter().position(|cell| !cell.trim().is_empty())?;
    let headings = table.rows[row].iter().filter(|cell| !cell.trim().is_empty()).count();
    let is_heading = headings >= 4 && split_id(table.cell(row, column)).is_none();
    (is_heading && starts_participants(table, row + 1, column)).then_some(column)
}

fn canvas_ids(table: &Table, row: usize) -> Option<usize> {
    let column = table.column_in(row, "ID")?;
    let mut signs = table.rows[row..].iter().take(3).flatten().map(|cell| plain(cell));
    signs.any(|cell| ["student", "lastname", "points possible"].contains(&&*cell)).then_some(column)
}

fn starts_participants(table: &Table, row: usize, column: usize) -> bool {
    row < table.rows.len() && is_wide(table, row) && participant(table.cell(row, column)).is_some()
}

/// Moodle writes `Participant 123`, in its language.
fn participant(cell: &str) -> Option<(&str, &str)> {
    split_id(cell).filter(|(label, _)| !label.is_empty())
}

/// A title or a footer, such as `Page 1`, stands alone in its row.
fn is_wide(table: &Table, row: usize) -> bool {
    table.rows[row].iter().filter(|cell| !cell.trim().is_empty()).count() > 1
}
