//! The files beside a student's one file that it needs, for a check of that file alone.

use std::path::{Path, PathBuf};

use super::source::{Language, Source};
use crate::files::Bundle;

/// `file`, with the helpers, packages and data in its folder that its code names, and that theirs does.
pub fn with_helpers(file: &Path) -> Bundle {
    let mut bundle = Bundle::of(file);
    let folder = file.parent().filter(|own| *own != "").unwrap_or(".".as_ref());
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut others: Vec<PathBuf> = entries.map(|entry| entry.file_name().into()).collect();
    others.retain(|own| Some(own.as_os_str()) != file.file_name());
    others.sort();
    let mut read = 0;
    while let Some((place, _)) = bundle.files.get(read) {
        read += 1;
        let Some(user) = Source::read(folder, place.clone()) else { continue };
        for place in others.extract_if(.., |place| names(&user, place)) {
            bundle.add(&folder.join(&place), &place);
            bundle.notes.push(format!("It uses {}, so hand that in too.", place.display()));
        }
    }
    bundle
}

fn names(user: &Source, place: &Path) -> bool {
    if let Some(language) = Language::of(place) {
        return user.uses(&Source { place: place.to_owned(), language, text: String::new() });
    }
    let name = place.to_string_lossy();
    let starts_a_quoted_path = |(at, _)| {
        user.text[..at].trim_end_matches("./").ends_with(['"', '\''])
            && user.text[at + name.len()..].starts_with(['"', '\'', '/'])
    };
    user.imports(&name) || user.text.match_indices(&*name).any(starts_a_quoted_path)
}
