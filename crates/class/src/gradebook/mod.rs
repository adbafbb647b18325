//! Moodle's grading worksheet and Canvas's gradebook, which take the marks back to the site.

mod canvas;
mod fill;
mod groups;
mod languages;
mod maximum;
mod moodle;
mod sheet;
pub mod status;
mod table;

pub use self::groups::{GroupMember, Groups};
use self::maximum::Maximum;
pub use self::sheet::Sheet;
use self::table::Table;
use crate::Site;

/// A sheet whose columns are understood.
#[derive(Debug)]
pub struct Gradebook {
    pub site: Site,
    pub listed: Vec<Listed>,
    /// What the teacher should know before the work starts.
    pub notes: Vec<String>,
    table: Table,
    maximum: Maximum,
    marks_column: usize,
    comments_column: Option<usize>,
}

/// One student's row.
#[derive(Debug, Default)]
pub struct Listed {
    /// The site's number.
    pub number: String,
    /// Moodle's word for a participant, which stands for the name when marking is anonymous.
    pub label: String,
    pub name: Option<String>,
    /// Mail addresses, user names and the school's own ids.
    pub logins: Vec<String>,
    /// Only the worksheet of a group assignment has it.
    pub group: Option<String>,
    pub status: Option<String>,
    /// What the cell for the mark holds already.
    pub entered: Option<String>,
    pub is_locked: bool,
    row: usize,
}

/// What helps to choose among a sheet's columns.
#[derive(Clone, Copy, Default)]
pub struct Hints<'a> {
    /// The teacher's choice of the column for the marks.
    pub column: Option<&'a str>,
    /// Where the submissions are from.
    pub site: Site,
    /// Whom the submissions are named for, who may be groups.
    pub names: &'a [&'a str],
}

impl Gradebook {
    pub fn new(sheet: Sheet, hints: Hints) -> Result<Self, String> {
        let mut book = match sheet.site {
            Site::Canvas => canvas::understand(sheet, hints),
            _ => moodle::understand(sheet, hints),
        }?;
        book.notes.extend(book.maximum.remark().map(String::from));
        Ok(book)
    }
}

impl Listed {
    pub fn shown_name(&self) -> String {
        self.name.clone().unwrap_or_else(|| format!("{} {}", self.label, self.number).trim().into())
    }
}
