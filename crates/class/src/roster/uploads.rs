//! What goes back to the course site.

use super::{Download, Roster};

/// What became of one submission.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// Out of 100. Without one, the gradebook's cell is left alone.
    pub mark: Option<f64>,
    /// Plain text.
    pub comment: String,
    /// The feedback, as HTML.
    #[allow(dead_code, reason = "only the zip of feedback files needs it")]
    pub page: String,
}

#[derive(Debug, Default)]
pub struct Uploads {
    pub gradebook: Option<Vec<u8>>,
    pub feedback_zip: Option<Vec<u8>>,
    pub notes: Vec<String>,
}

impl Roster {
    /// `results` are in the order of the students.
    pub fn uploads(&self, _download: &Download, results: &[Outcome]) -> Uploads {
        let Some((book, rows)) = &self.gradebook else { return Uploads::default() };
        let (filled, notes) = book.filled(rows, &self.students, results);
        Uploads { gradebook: Some(filled), feedback_zip: None, notes }
    }
}
