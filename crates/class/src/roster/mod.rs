//! Who is in the class, and which files are whose.

mod download;
mod origin;
mod uploads;

/// For the fuzzer.
pub mod parsers {
    pub use super::origin::Origin;
    pub use crate::gradebook::Gradebook;
}

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use connect4_arena::printable;
use connect4_engine::Host;
use tempfile::TempDir;

pub use self::download::{Download, Site};
use self::origin::Origin;
pub use self::uploads::{Outcome, Uploads};
use crate::files::{Bundle, is_clutter};
use crate::gradebook::Gradebook;
use crate::submission::{could_be_bot, has_usual_name};
use crate::{Allowance, ClassError, archive};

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

#[derive(Default)]
pub struct Roster {
    /// In the order of their names.
    pub students: Vec<Student>,
    /// Code whose name starts with `_`, which all of them may use.
    pub shared: Vec<PathBuf>,
    pub notes: Vec<String>,
    /// With the row of each student.
    gradebook: Option<(Gradebook, Vec<Option<usize>>)>,
    _unpacked: Option<TempDir>,
}

impl Roster {
    /// `out` may lie among the submissions, and is none of them.
    pub fn read(download: &Download, out: &Path, host: &dyn Host) -> Result<Self, ClassError> {
        let read = |path| Gradebook::read(path, download.gradebook_column.as_deref());
        let book = download.gradebook.as_deref().map(read).transpose()?;
        let (source, mut roster) = (&*download.submissions, Self::default());
        let mut folder = source.to_owned();
        if !source.metadata().map_err(ClassError::in_file(source))?.is_dir() {
            if archive::stem(source).is_none() || !source.is_file() {
                return Err(ClassError::in_file(source)("the submissions are a folder or a zip"));
            }
            let unpacked = tempfile::tempdir().map_err(ClassError::in_file(source))?;
            let notes = archive::unpack(source, unpacked.path(), &mut { Allowance::CLASS }, host);
            roster.notes = notes.map_err(ClassError::in_file(source))?;
            folder = roster._unpacked.insert(unpacked).path().to_owned();
        }
        roster.sort_out(entries(&folder, out)?);
        match roster.students.len() {
            1..=MOST_STUDENTS => {
                let rows = book.as_ref().map(|book| book.find(&roster.students)).transpose()?;
                roster.gradebook = book.zip(rows);
                Ok(roster)
            }
            0 => Err(ClassError::in_file(source)("it holds no submission".to_owned())),
            count => Err(ClassError::in_file(source)(format!(
                "a class has at most {MOST_STUDENTS} students, not {count}"
            ))),
        }
    }

    fn sort_out(&mut self, entries: Vec<PathBuf>) {
        let mut students = BTreeMap::<String, Student>::new();
        let (mut uploads, mut others) = (Vec::new(), Vec::new());
        for path in entries {
            match Origin::of(&name_of(&path), path.is_dir()) {
                Some(origin) => uploads.push((origin, path)),
                None => others.push(path),
            }
        }
        uploads.sort_by_key(|(origin, _)| std::cmp::Reverse(origin.upload));
        for (origin, path) in uploads {
            students.entry(origin.id.clone()).or_default().take(origin, &path);
        }

        let prefix = assignment_prefix(&others);
        others.sort_by_key(|path| !is_submission(path));
        let mut strays = Vec::new();
        for path in others {
            let (name, id) = (name_of(&path), stem_of(&path));
            if name.starts_with('_') {
                self.shared.push(path);
            } else if is_submission(&path) || students.contains_key(&id) {
                let student =
                    id.strip_prefix(&prefix).filter(|_| path.is_dir()).unwrap_or(&id).into();
                let own_name = if path.is_dir() { String::new() } else { name };
                let origin = Origin { student, id: id.clone(), own_name, ..Origin::default() };
                students.entry(id).or_default().take(origin, &path);
            } else {
                strays.push(name);
            }
        }
        if !strays.is_empty() {
            self.notes
                .push(format!("These are no student's, and hold no bot: {}.", strays.join(", ")));
        }
        self.students = students.into_values().collect();
        self.students.sort_by_cached_key(|student| student.name.to_lowercase());
    }
}

impl Student {
    /// The newest upload comes first.
    fn take(&mut self, origin: Origin, path: &Path) {
        if self.name.is_empty() {
            let name = Some(origin.student.trim()).filter(|name| !name.is_empty());
            self.name = printable(name.unwrap_or(&origin.id));
        }
        (self.id, self.is_late) = (origin.id, self.is_late || origin.is_late);
        let place = Path::new(&origin.own_name);
        if self.bundle.files.iter().any(|(own, _)| own == place) {
            self.bundle
                .notes
                .push(format!("Of two uploads of {}, the newer counts.", origin.own_name));
        } else {
            self.bundle.add(path, place);
        }
    }
}

/// What is in `folder`, or in the one folder that wraps the whole class.
fn entries(folder: &Path, out: &Path) -> Result<Vec<PathBuf>, ClassError> {
    let out = out.canonicalize().ok();
    let list = |folder: &Path| {
        let paths = folder.read_dir()?.map(|entry| Ok(entry?.path()));
        let mut paths = paths.collect::<std::io::Result<Vec<_>>>()?;
        paths.retain(|path| {
            let is_hidden =
                is_clutter(path.file_name().unwrap_or_default()) || name_of(path).starts_with('.');
            !is_hidden && (out.is_none() || path.canonicalize().ok() != out)
        });
        paths.sort();
        std::io::Result::Ok(paths)
    };
    let mut entries = list(folder).map_err(ClassError::in_file(folder))?;
    while let [only] = &entries[..]
        && only.is_dir()
        && !only.is_symlink()
        && Origin::of(&name_of(only), true).is_none()
        && !is_repository(only)
    {
        let inner = list(only).map_err(ClassError::in_file(only))?;
        let is_one_bot = inner.iter().any(|path| has_usual_name(path) || path.ends_with("src"));
        if is_one_bot || !inner.iter().any(|path| is_submission(path)) {
            break;
        }
        entries = inner;
    }
    Ok(entries)
}

/// GitHub Classroom names each clone `assignment-username`.
fn assignment_prefix(entries: &[PathBuf]) -> String {
    let clones: Vec<_> =
        entries.iter().filter(|path| is_repository(path)).map(|path| name_of(path)).collect();
    let [first, _, ..] = &clones[..] else { return String::new() };
    let mut prefixes = first.rmatch_indices('-').map(|(dash, _)| &first[..=dash]);
    prefixes.find(|prefix| clones.iter().all(|name| name.starts_with(prefix))).unwrap_or("").into()
}

fn is_repository(folder: &Path) -> bool {
    [".git", ".github"].iter().any(|mark| folder.join(mark).exists())
}

fn is_submission(path: &Path) -> bool {
    path.is_dir() || archive::stem(path).is_some() || could_be_bot(path)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn stem_of(path: &Path) -> String {
    let plain = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    if path.is_dir() { name_of(path) } else { archive::stem(path).unwrap_or_else(plain) }
}
