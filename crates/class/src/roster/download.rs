//! What the teacher has fetched from the course site.

use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default)]
pub struct Download {
    pub submissions: PathBuf,
    pub gradebook: Option<PathBuf>,
    pub gradebook_column: Option<String>,
    /// Without one, the names decide.
    pub site: Option<Site>,
    pub groups: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {}

impl Download {
    /// The paths that are read, and so must not be written to.
    pub fn inputs(&self) -> Vec<&Path> {
        let paths = [Some(&self.submissions), self.gradebook.as_ref(), self.groups.as_ref()];
        paths.into_iter().flatten().map(PathBuf::as_path).collect()
    }
}
