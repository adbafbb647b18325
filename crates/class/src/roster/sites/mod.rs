//! How each course site names what it hands out. A site is one [`Naming`] in a file of its own.

mod attempts;
pub mod blackboard;
mod brightspace;
mod canvas;
pub mod canvas_copies;
mod choice;
pub mod gradescope;
mod moodle;
mod plain;
mod time;

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};

use super::handin::Handin;
use super::listing::name_of;

/// Where several sites could have given the same names, the first counts.
pub const NAMINGS: [&Naming; 6] = [
    &moodle::NAMING,
    &blackboard::NAMING,
    &brightspace::NAMING,
    &gradescope::NAMING,
    &canvas::NAMING,
    &plain::NAMING,
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Site {
    Moodle,
    Canvas,
    Blackboard,
    Gradescope,
    Brightspace,
    /// A folder, an archive or a file for each student.
    #[default]
    Plain,
}

pub struct Naming {
    site: Site,
    title: &'static str,
    /// The value of `--site`.
    flag: &'static str,
    /// Takes apart the name of a file, or of a folder if the flag is set.
    read: fn(&str, bool, &Numbers) -> Option<Origin>,
    /// Whether people name their own files like that, without any site.
    is_common: bool,
    /// A file of the site's own, which is nobody's work.
    index: Option<Index>,
    /// Why names that have the site's form may still not be the site's.
    pub doubt: fn(&[Origin]) -> Option<String>,
    /// Makes the submissions, given the index if there is one.
    gather: Gather,
}

type Gather = fn(Vec<Origin>, Option<&Path>) -> Result<Vec<Handin>, String>;

#[derive(Clone, Copy)]
struct Index {
    name: &'static str,
    /// Without it, the names are not the site's.
    is_needed: bool,
}

/// Canvas's numbers of the students, as far as the gradebook and the groups give them.
pub type Numbers<'a> = HashSet<&'a str>;

/// A file or a folder that a site has named.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub name: String,
    /// All that have one id are one submission.
    pub id: String,
    /// The name that the student gave it. A folder has none.
    pub own_name: String,
    pub is_late: bool,
    /// The attempt or the upload, as the site writes it.
    pub stamp: String,
    /// It grows with the stamp. It is missing if that cannot be read.
    pub order: Option<i64>,
    pub path: PathBuf,
}

pub struct Sorted {
    pub site: Site,
    pub handins: Vec<Handin>,
    pub shared: Vec<PathBuf>,
    pub notes: Vec<String>,
}

/// Reads all `entries` by one site's naming. What that does not cover is read as plain names.
pub fn sort_out(
    mut entries: Vec<PathBuf>,
    site: Option<Site>,
    numbers: &Numbers,
) -> Result<Sorted, String> {
    let naming = choice::decide(&entries, site, numbers)?;
    let index = naming.index_among(&entries).cloned();
    entries.retain(|path| Some(path) != index.as_ref());
    let (origins, others) = naming.split(&entries, numbers);
    let mut sorted = plain::sort_out(others);
    if naming.site != Site::Plain {
        for handin in &mut sorted.handins {
            let id = &handin.student.id;
            handin.doubt(format!("{id} is not named as {} names a submission.", naming.title));
        }
    }
    sorted.handins.extend((naming.gather)(origins, index.as_deref())?);
    sorted.site = naming.site;
    if naming.site != Site::Plain {
        sorted
            .notes
            .insert(0, format!("The submissions are named as {} names them.", naming.title));
    }
    Ok(sorted)
}

impl Site {
    /// The values of `--site`.
    pub fn flags() -> impl Iterator<Item = &'static str> {
        NAMINGS.iter().map(|own| own.flag)
    }

    pub fn of_flag(flag: &str) -> Option<Self> {
        NAMINGS.iter().find(|own| own.flag.eq_ignore_ascii_case(flag)).map(|own| own.site)
    }

    /// Whether any site could have given this name to a student's work.
    pub(super) fn names(path: &Path) -> bool {
        let (name, is_folder) = (name_of(path), path.is_dir());
        NAMINGS.iter().any(|own| own.origin(&name, is_folder, &Numbers::new()).is_some())
    }

    fn naming(self) -> &'static Naming {
        NAMINGS.iter().find(|own| own.site == self).expect("every site has a naming")
    }
}

impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.naming().title)
    }
}

impl Naming {
    pub fn origin(&self, name: &str, is_folder: bool, numbers: &Numbers) -> Option<Origin> {
        (self.read)(name, is_folder, numbers).filter(|own| ![".", ".."].contains(&&*own.own_name))
    }

    /// The entries that have the site's form, and the others.
    fn split(&self, entries: &[PathBuf], numbers: &Numbers) -> (Vec<Origin>, Vec<PathBuf>) {
        let (mut origins, mut others) = (Vec::new(), Vec::new());
        for path in entries {
            match self.origin(&name_of(path), path.is_dir(), numbers) {
                Some(origin) => origins.push(Origin { path: path.clone(), ..origin }),
                None => others.push(path.clone()),
            }
        }
        (origins, others)
    }

    fn index_among<'e>(&self, entries: &'e [PathBuf]) -> Option<&'e PathBuf> {
        let name = self.index?.name;
        entries.iter().find(|path| path.ends_with(name))
    }
}

/// Each student's files, the newest first.
fn by_id(origins: Vec<Origin>) -> impl Iterator<Item = Vec<Origin>> {
    let mut students = BTreeMap::<String, Vec<Origin>>::new();
    origins.into_iter().for_each(|own| students.entry(own.id.clone()).or_default().push(own));
    students.into_values().map(|mut own| {
        own.sort_by_key(|origin| std::cmp::Reverse(origin.order));
        own
    })
}

/// The doubt that one number has two names, and so is probably no student's number.
fn shared_number(origins: &[Origin]) -> Option<String> {
    let mut names = BTreeMap::new();
    origins.iter().find_map(|own| {
        let other = names.insert(&own.id, &own.name).filter(|other| **other != own.name)?;
        Some(format!("{other} and {} would be one student, with the number {}", own.name, own.id))
    })
}
