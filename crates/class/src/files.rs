//! The files of a submission, without the clutter that systems and tools leave among them.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use connect4_arena::inner::{digest_of_file, walk};
use connect4_notation::encoding;

use crate::{Allowance, ClassError};

pub use connect4_arena::inner::{DEEPEST, digest, digest_of_bytes, extension, is_clutter, slashed};

/// The bytes that the path of a file in a submission may have.
pub const LONGEST_PATH: usize = 1024;

/// Every use of a path walks all of it, so the work on deep folders grows with their square.
pub fn check_path(place: &Path) -> Result<(), String> {
    if place.iter().nth(DEEPEST + 1).is_some() {
        Err(format!("it is over the limit of {DEEPEST} folders in each other"))
    } else if place.as_os_str().len() > LONGEST_PATH {
        Err(format!("it is over the limit of {LONGEST_PATH} bytes for a path"))
    } else {
        Ok(())
    }
}

/// Files that were handed in together.
#[derive(Clone, Debug, Default)]
pub struct Bundle {
    /// Each file's place in the submission, and where it lies now.
    pub files: Vec<(PathBuf, PathBuf)>,
    /// What was left out or decided on the way.
    pub notes: Vec<String>,
}

impl Bundle {
    /// A file, or all that is in a folder.
    pub fn of(source: &Path) -> Self {
        let mut bundle = Self::default();
        let name = source.file_name().filter(|_| !source.is_dir()).unwrap_or_default();
        bundle.add(source, name.as_ref());
        bundle
    }

    /// Adds the file or the folder `source` under the name `place`. Links in a folder are not
    /// followed, since they could lead to the teacher's files. What lies too deep is listed but not
    /// entered, so that whatever takes these files refuses them.
    pub fn add(&mut self, source: &Path, place: &Path) {
        for entry in walk(source) {
            match entry {
                Ok(entry) => {
                    let inner = entry.path().strip_prefix(source).unwrap_or(entry.path());
                    let place: PathBuf = place.join(inner).components().collect();
                    let is_top = entry.depth() == 0;
                    let is_file = entry.file_type().is_file() || is_top && source.is_file();
                    if is_file || check_path(&place).is_err() {
                        self.files.push((place, entry.into_path()));
                    } else if !(entry.file_type().is_dir() || is_top && source.is_dir()) {
                        self.notes.push(format!(
                            "{} is left out: it is a link or a device.",
                            place.display()
                        ));
                    }
                }
                Err(error) => self.notes.push(format!("Something is left out: {error}.")),
            }
        }
    }

    pub fn check_paths(&self) -> Result<(), String> {
        self.files.iter().try_for_each(|(place, _)| check_path(place))
    }

    /// What is left of `allowance` after these files.
    pub fn spend(&self, mut allowance: Allowance) -> Result<Allowance, String> {
        self.check_paths()?;
        let length = |source: &Path| source.metadata().map_or(0, |found| found.len());
        self.files.iter().try_for_each(|(_, source)| allowance.spend(length(source)))?;
        Ok(allowance)
    }

    /// Changes with any name and any byte.
    pub fn digest(&self) -> io::Result<String> {
        self.check_paths().map_err(io::Error::other)?;
        let mut parts = Vec::new();
        for (place, source) in &self.files {
            parts.push(format!("{} {}", digest_of_file(source)?, slashed(place)));
        }
        parts.sort();
        Ok(digest(&parts))
    }

    pub fn copy_to(&self, folder: &Path) -> Result<(), String> {
        self.check_paths()?;
        self.files.iter().try_for_each(|(place, source)| {
            // `fs::copy` would keep a file read-only.
            let copy = || {
                io::copy(
                    &mut File::open(source)?,
                    &mut crate::archive::create(&folder.join(place))?,
                )
            };
            copy()
                .map(drop)
                .map_err(|error| format!("{} cannot be copied: {error}", place.display()))
        })
    }
}

/// The places of the files in a folder.
pub fn places_in(folder: &Path) -> Vec<PathBuf> {
    let places = Bundle::of(folder).files.into_iter().map(|(place, _)| place);
    places.filter(|place| check_path(place).is_ok()).collect()
}

/// The text of a file whose names and paths must come out as they were meant.
pub fn read_unicode(path: &Path, largest: u64) -> Result<String, ClassError> {
    let text = read_text(path, largest)?;
    let is_garbled = |line: &str| line.contains(encoding::UNREADABLE) && !line.starts_with('#');
    match text.lines().position(is_garbled) {
        Some(line) => Err(ClassError::in_file(path)(format!(
            "line {} is not in Unicode: save the file as UTF-8",
            line + 1
        ))),
        None => Ok(text),
    }
}

/// `largest` is in bytes, and is a whole number of KB.
pub fn read_text(path: &Path, largest: u64) -> Result<String, ClassError> {
    let found = path.metadata().map_err(ClassError::in_file(path))?;
    if !found.is_file() || found.len() > largest {
        let limit = match largest >> 20 {
            0 => format!("{} KB", largest >> 10),
            megabytes => format!("{megabytes} MB"),
        };
        return Err(ClassError::in_file(path)(format!(
            "it must be a text file of at most {limit}"
        )));
    }
    Ok(encoding::decode(&fs::read(path).map_err(ClassError::in_file(path))?))
}
