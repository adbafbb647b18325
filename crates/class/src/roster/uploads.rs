//! What goes back to the course site.

use connect4_arena::inner::printable;

use super::handin::Handin;
use super::{Roster, Site, feedback_zip};
use crate::gradebook::Gradebook;

/// What became of one submission.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// Out of 100. Without one, the gradebook's cell is left alone.
    pub mark: Option<f64>,
    /// Plain text.
    pub comment: String,
    /// The feedback, as HTML.
    pub page: String,
}

#[derive(Debug, Default)]
pub struct Uploads {
    pub gradebook: Option<Vec<u8>>,
    pub feedback_zip: Option<Vec<u8>>,
    pub notes: Vec<String>,
}

/// Where a submission's results go.
pub struct Address {
    /// Places among the gradebook's students.
    rows: Vec<usize>,
    /// The name and the number by which Moodle takes a file.
    moodle_folder: Option<(String, String)>,
}

impl Address {
    pub fn of(handin: &Handin, book: Option<&Gradebook>) -> Self {
        let participant = || {
            let (book, &[row]) = (book?, &handin.rows[..]) else { return None };
            // In a group assignment Moodle reads the number as a group's, which no worksheet has.
            let listed = &book.listed[row];
            (book.site == Site::Moodle && listed.group.is_none())
                .then(|| (listed.shown_name(), listed.number.clone()))
        };
        let moodle_folder = match &handin.moodle_folder {
            Some(folder) => Some(folder.clone()).filter(|(_, number)| !number.is_empty()),
            None => participant(),
        };
        Self { rows: handin.rows.clone(), moodle_folder }
    }
}

impl Roster {
    /// `results` are in the order of the students.
    pub fn uploads(&self, results: &[Outcome]) -> Uploads {
        let mut uploads = Uploads::default();
        let addressed = || self.addresses.iter().zip(results);
        if let Some(book) = &self.gradebook {
            let rows = addressed()
                .flat_map(|(own, result)| own.rows.iter().map(move |&row| (row, result)));
            let rows = Vec::from_iter(rows);
            let (filled, note) = book.filled(&rows);
            uploads.gradebook = Some(filled);
            let absent = (0..book.listed.len()).filter(|row| rows.iter().all(|own| own.0 != *row));
            uploads.notes.push(note);
            uploads.list(
                "Not in the gradebook, so their marks are only in marks.csv:",
                self.names(results, |own, _| own.rows.is_empty()),
            );
            uploads.list(
                "Not marked, and left in the gradebook as they were:",
                self.names(results, |own, result| !own.rows.is_empty() && result.mark.is_none()),
            );
            uploads.list(
                "In the gradebook without a submission, and left as they were:",
                absent.map(|row| book.listed[row].shown_name()).collect(),
            );
        }
        let pages = Vec::from_iter(addressed().filter_map(|(own, result)| {
            let (name, number) = own.moodle_folder.as_ref().filter(|_| result.mark.is_some())?;
            Some((feedback_zip::member_name(name, number), result.page.as_str()))
        }));
        if !pages.is_empty() {
            uploads.feedback_zip = Some(feedback_zip::of(pages));
            uploads.list(
                "Without a page in feedback.zip, for want of a mark or of Moodle's number:",
                self.names(results, |own, result| {
                    own.moodle_folder.is_none() || result.mark.is_none()
                }),
            );
        }
        uploads.notes.iter_mut().for_each(|note| *note = printable(note));
        uploads
    }

    fn names(&self, results: &[Outcome], is_meant: fn(&Address, &Outcome) -> bool) -> Vec<String> {
        let all = self.students.iter().zip(&self.addresses).zip(results);
        let meant = all.filter(|((_, address), result)| is_meant(address, result));
        meant.map(|((student, _), _)| student.name.clone()).collect()
    }
}

impl Uploads {
    fn list(&mut self, title: &str, names: Vec<String>) {
        if !names.is_empty() {
            self.notes.push(format!("{title} {}.", names.join("; ")));
        }
    }
}
