//! The files and folders at the top of a download.

use std::io;
use std::path::{Path, PathBuf};

use connect4_engine::Host;
use tempfile::TempDir;

use super::{Download, Site};
use crate::files::{extension, is_clutter};
use crate::submission::{could_be_bot, has_usual_name};
use crate::{Allowance, ClassError, archive};

#[derive(Default)]
pub struct Listing {
    pub entries: Vec<PathBuf>,
    pub notes: Vec<String>,
    /// Where the entries lie, if they came in an archive.
    pub unpacked: Option<TempDir>,
}

impl Listing {
    pub fn read(download: &Download, out: &Path, host: &dyn Host) -> Result<Self, ClassError> {
        let (source, mut listing) = (&*download.submissions, Self::default());
        let mut folder = source.to_owned();
        if !source.metadata().map_err(ClassError::in_file(source))?.is_dir() {
            if archive::stem(source).is_none() || !source.is_file() {
                return Err(ClassError::in_file(source)("the submissions are a folder or a zip"));
            }
            let unpacked = tempfile::tempdir().map_err(ClassError::in_file(source))?;
            let notes = archive::unpack(source, unpacked.path(), &mut { Allowance::CLASS }, host);
            listing.notes = notes.map_err(ClassError::in_file(source))?;
            folder = listing.unpacked.insert(unpacked).path().to_owned();
        }
        let own = download.inputs().into_iter().chain([out]);
        let own = Vec::from_iter(own.filter_map(|path| path.canonicalize().ok()));
        listing.entries = entries(&folder, &own)?;
        Ok(listing)
    }
}

/// What is in `folder`, or in the one folder that wraps the whole class, without the teacher's `own`.
fn entries(folder: &Path, own: &[PathBuf]) -> Result<Vec<PathBuf>, ClassError> {
    let (mut entries, mut beside) =
        (list(folder, own).map_err(ClassError::in_file(folder))?, vec![]);
    while let [only] = Vec::from_iter(entries.iter().filter(|path| is_submission(path)))[..]
        && only.is_dir()
        && !only.is_symlink()
        && !Site::names(only)
        && !is_repository(only)
    {
        let inner = list(only, own).map_err(ClassError::in_file(only))?;
        let is_one_bot = inner.iter().any(|path| has_usual_name(path) || path.ends_with("src"));
        let is_class = entries.len() == 1 && inner.iter().any(|path| is_submission(path));
        if is_one_bot || !(is_class || inner.iter().any(|path| Site::names(path))) {
            break;
        }
        beside.extend(entries.iter().filter(|path| *path != only).cloned());
        entries = inner;
    }
    Ok([entries, beside].concat())
}

fn list(folder: &Path, own: &[PathBuf]) -> io::Result<Vec<PathBuf>> {
    let paths = folder.read_dir()?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| {
        // A student's name may start with a dot, as it does where a first name is missing.
        let is_hidden = name_of(path).starts_with('.') && !Site::names(path);
        let is_own = path.canonicalize().is_ok_and(|path| own.contains(&path));
        !(is_hidden || is_own || is_clutter(path.file_name().unwrap_or_default()))
    });
    paths.sort();
    Ok(paths)
}

pub fn is_repository(folder: &Path) -> bool {
    [".git", ".github"].iter().any(|mark| folder.join(mark).exists())
}

pub fn is_submission(path: &Path) -> bool {
    path.is_dir() || is_code_or_archive(path)
}

pub fn is_code_or_archive(path: &Path) -> bool {
    archive::stem(path).is_some() || could_be_bot(&without_txt(path))
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn stem_of(path: &Path) -> String {
    let plain = || without_txt(path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    if path.is_dir() { name_of(path) } else { archive::stem(path).unwrap_or_else(plain) }
}

/// A site that refuses code takes `agent.py.txt`.
fn without_txt(path: &Path) -> PathBuf {
    let inner = path.with_extension("");
    if extension(path) == "txt" && could_be_bot(&inner) { inner } else { path.into() }
}
