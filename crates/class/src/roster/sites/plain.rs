//! A folder, an archive or a file for each student, as in GitHub Classroom's `assignment-username`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Naming, Site, Sorted};
use crate::roster::handin::{Handin, Person};
use crate::roster::listing::{is_repository, is_submission, name_of, stem_of};

/// It names nothing itself, and so is left with every entry.
pub const NAMING: Naming = Naming {
    site: Site::Plain,
    title: "a teacher",
    flag: "plain",
    read: |_, _, _| None,
    is_common: true,
    index: None,
    doubt: |_| None,
    gather: |_, _| Ok(Vec::new()),
};

pub fn sort_out(mut entries: Vec<PathBuf>) -> Sorted {
    let prefix = assignment_prefix(&entries);
    entries.sort_by_key(|path| !is_submission(path));
    let (mut handins, mut shared, mut strays) = (BTreeMap::new(), Vec::new(), Vec::new());
    for path in entries {
        let (name, id) = (name_of(&path), stem_of(&path));
        if name.starts_with('_') {
            shared.push(path);
        } else if is_submission(&path) || handins.contains_key(&id) {
            let user = id.strip_prefix(&prefix).filter(|_| path.is_dir()).unwrap_or(&id).to_owned();
            let logins = vec![user.clone(), id.clone()];
            let person = Person { name: user, id: id.clone(), number: None, logins };
            let handin = handins.entry(id).or_insert_with(|| Handin::of(Site::Plain, person));
            handin.student.bundle.add(&path, if path.is_dir() { "" } else { &name }.as_ref());
        } else {
            strays.push(name);
        }
    }
    let note = || format!("These are no student's, and hold no bot: {}.", strays.join(", "));
    let notes = Vec::from_iter((!strays.is_empty()).then(note));
    Sorted { site: Site::Plain, handins: handins.into_values().collect(), shared, notes }
}

fn assignment_prefix(entries: &[PathBuf]) -> String {
    let clones: Vec<_> =
        entries.iter().filter(|path| is_repository(path)).map(|path| name_of(path)).collect();
    let [first, _, ..] = &clones[..] else { return String::new() };
    let mut prefixes = first.rmatch_indices('-').map(|(dash, _)| &first[..=dash]);
    prefixes.find(|prefix| clones.iter().all(|name| name.starts_with(prefix))).unwrap_or("").into()
}
