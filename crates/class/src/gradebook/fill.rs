//! The copy of a gradebook that has the marks in it.

use connect4_arena::inner::as_cell;

use super::Gradebook;
use crate::roster::Outcome;

impl Gradebook {
    /// `results` has places in `listed`. Whatever the teacher has entered stays as it is.
    pub fn filled(&self, results: &[(usize, &Outcome)]) -> (Vec<u8>, String) {
        let (mut table, mut count) = (self.table.clone(), 0);
        for &(place, outcome) in results {
            let listed = &self.listed[place];
            let is_open = listed.entered.is_none() && !listed.is_locked;
            let Some(mark) = outcome.mark.filter(|_| is_open) else { continue };
            if let Some(points) = self.maximum.points(mark) {
                table.set(listed.row, self.marks_column, points);
                count += 1;
            }
            if let Some(column) = self.comments_column
                && table.cell(listed.row, column).is_empty()
            {
                // Moodle takes this cell as HTML.
                let comment = Vec::from_iter(outcome.comment.lines()).join(" ");
                let comment = maud::html! { (as_cell(&comment)) }.into_string();
                table.set(listed.row, column, comment);
            }
        }
        let column = table.cell(0, self.marks_column);
        let note = match count {
            0 => format!("No mark was written to the gradebook's column {column}."),
            _ => format!("The marks are in the gradebook's column {column}."),
        };
        (table.to_bytes(), note)
    }
}
