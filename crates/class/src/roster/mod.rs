//! Who is in the class, which files are whose, and where each mark goes.

mod download;
mod feedback_zip;
mod grouping;
mod handin;
mod listing;
mod matching;
pub mod names;
pub mod parsers;
mod remarks;
mod sites;
#[cfg(test)]
mod tests;
mod uploads;

use std::path::{Path, PathBuf};

use connect4_arena::inner::printable;
use connect4_engine::Host;
use tempfile::TempDir;

use self::handin::Handin;
use self::listing::Listing;
use self::uploads::Address;
use crate::ClassError;
use crate::files::Bundle;
use crate::gradebook::{Gradebook, Hints};

pub use self::download::Download;
pub use self::sites::Site;
pub use self::uploads::{Outcome, Uploads};

/// With the ladder, they stay within what one table can rate.
const MOST_STUDENTS: usize = 990;

/// One submission, which may be a group's.
#[derive(Clone, Debug, Default)]
pub struct Student {
    pub name: String,
    /// The site's number, or else the name of the folder or the file.
    pub id: String,
    pub is_late: bool,
    pub bundle: Bundle,
    /// Who shares the mark. It is empty unless the work is a group's, and `name` is then the group's.
    pub members: Vec<Member>,
    /// Whole sentences on what the teacher should check before releasing the mark.
    pub doubts: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Member {
    pub name: String,
    pub id: String,
}

pub struct Roster {
    /// In the order of their names.
    pub students: Vec<Student>,
    /// Code whose name starts with `_`, which all of them may use.
    pub shared: Vec<PathBuf>,
    pub notes: Vec<String>,
    pub why_lateness_is_unknown: Option<String>,
    gradebook: Option<Gradebook>,
    /// In the order of the students.
    addresses: Vec<Address>,
    _unpacked: Option<TempDir>,
}

impl Roster {
    /// `out` may lie among the submissions, and is none of them.
    pub fn read(download: &Download, out: &Path, host: &dyn Host) -> Result<Self, ClassError> {
        let in_source =
            |cause: String| ClassError::in_file(&download.submissions)(printable(&cause));
        let sheet = download.sheet()?;
        let Listing { mut entries, mut notes, unpacked } = Listing::read(download, out, host)?;
        let groups = download.group_roster(&mut entries, &mut notes)?;

        let members = groups.iter().flat_map(|own| &own.members).map(|own| own.number.as_str());
        let numbers = sheet.iter().flat_map(|own| own.canvas_numbers()).chain(members).collect();
        let sorted = sites::sort_out(entries, download.site, &numbers).map_err(in_source)?;
        let (site, mut handins) = (sorted.site, sorted.handins);
        notes.extend(sorted.notes);
        match handins.len() {
            1..=MOST_STUDENTS => {}
            0 => return Err(in_source("it holds no submission".to_owned())),
            count => {
                let cause = format!("a class has at most {MOST_STUDENTS} students, not {count}");
                return Err(in_source(cause));
            }
        }
        if let Some(groups) = &groups {
            notes.extend(grouping::apply(groups, &mut handins));
        }

        let mut gradebook = None;
        if let Some((sheet, path)) = sheet.zip(download.gradebook.as_deref()) {
            let in_book = |cause: String| ClassError::in_file(path)(printable(&cause));
            let hints = Hints {
                column: download.gradebook_column.as_deref(),
                site,
                names: &Vec::from_iter(handins.iter().map(|own| own.student.name.as_str())),
            };
            let book = gradebook.insert(Gradebook::new(sheet, hints).map_err(in_book)?);
            matching::find_rows(book, &mut handins).map_err(in_book)?;
            notes.append(&mut book.notes);
            notes.extend(remarks::add(book, &mut handins));
        }
        let why_lateness_is_unknown = remarks::why_lateness_is_unknown(site, gradebook.as_ref());
        let cause = why_lateness_is_unknown.as_ref();
        notes.extend(cause.map(|cause| format!("{cause}, so late is 0 for everybody.")));

        handins.sort_by_cached_key(|own| (own.student.name.to_lowercase(), own.student.id.clone()));
        let addresses = handins.iter().map(|own| Address::of(own, gradebook.as_ref())).collect();
        Ok(Self {
            students: Handin::into_students(handins),
            shared: sorted.shared,
            notes: notes.iter().map(|note| printable(note)).collect(),
            why_lateness_is_unknown,
            gradebook,
            addresses,
            _unpacked: unpacked,
        })
    }
}
