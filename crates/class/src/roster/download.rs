//! What the teacher has fetched from the course site.

use std::path::{Path, PathBuf};

use connect4_arena::inner::printable;

use super::Site;
use super::listing::name_of;
use crate::ClassError;
use crate::files::{extension, read_text, read_unicode};
use crate::gradebook::{Groups, Sheet};

const LARGEST: u64 = 50 << 20;

#[derive(Clone, Debug, Default)]
pub struct Download {
    pub submissions: PathBuf,
    pub gradebook: Option<PathBuf>,
    pub gradebook_column: Option<String>,
    /// Without one, the names decide.
    pub site: Option<Site>,
    pub groups: Option<PathBuf>,
}

impl Download {
    /// The paths that are read, and so must not be written to.
    pub fn inputs(&self) -> Vec<&Path> {
        let paths = [Some(&self.submissions), self.gradebook.as_ref(), self.groups.as_ref()];
        paths.into_iter().flatten().map(PathBuf::as_path).collect()
    }

    pub(super) fn sheet(&self) -> Result<Option<Sheet>, ClassError> {
        self.gradebook.as_deref().map(|path| parse_file(path, Sheet::parse)).transpose()
    }

    /// The roster that was given, or else the one among `entries`, which is taken out of them.
    pub(super) fn group_roster(
        &self,
        entries: &mut Vec<PathBuf>,
        notes: &mut Vec<String>,
    ) -> Result<Option<Groups>, ClassError> {
        if let Some(path) = &self.groups {
            return parse_file(path, Groups::parse).map(Some);
        }
        // A student must not be able to hand in a roster, and so to join a better group.
        let is_roster = |path: &mut PathBuf| {
            extension(path) == "csv"
                && !Site::names(path)
                && read_text(path, LARGEST).is_ok_and(|text| Groups::is_meant(&text))
        };
        match &Vec::from_iter(entries.extract_if(.., is_roster))[..] {
            [] => Ok(None),
            [path] => {
                notes.push(format!("The groups are read from {}.", name_of(path)));
                parse_file(path, Groups::parse).map(Some)
            }
            [first, second, ..] => {
                Err(ClassError::in_file(&self.submissions)(printable(&format!(
                    "both {} and {} list groups; --groups names the one that counts",
                    name_of(first),
                    name_of(second)
                ))))
            }
        }
    }
}

fn parse_file<T>(path: &Path, parse: fn(&str) -> Result<T, String>) -> Result<T, ClassError> {
    let text = read_unicode(path, LARGEST)?;
    parse(&text).map_err(|cause| ClassError::in_file(path)(printable(&cause)))
}
