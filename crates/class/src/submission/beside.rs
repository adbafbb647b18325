//! The files beside a student's one file that it needs, for a check of that file alone.

use std::path::{Path, PathBuf};

use super::source::{Language, Source};
use crate::files::Bundle;

/// `file`, with the helpers and the data in its folder that its code names, and that theirs does.
pub fn with_helpers(file: &Path) -> Bundle {
    let mut bundle = Bundle::of(file);
    let folder = file.parent().filter(|own| *own != "").unwrap_or(".".as_ref());
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut others: Vec<PathBuf> = entries.map(|entry| entry.file_name().into()).collect();
    others.retain(|own| Some(own.as_os_str()) != file.file_name() && folder.join(own).is_file());
    others.sort();
    let mut users =
        Vec::from_iter(file.file_name().and_then(|own| Source::read(folder, own.into())));
    while let Some(user) = users.pop() {
        let is_named = |place: &mut PathBuf| match Language::of(place) {
            Some(language) => {
                user.uses(&Source { place: place.clone(), language, text: String::new() })
            }
            None => ['"', '\'']
                .iter()
                .any(|mark| user.text.contains(&format!("{mark}{}{mark}", place.display()))),
        };
        for place in others.extract_if(.., is_named) {
            bundle.add(&folder.join(&place), &place);
            bundle.notes.push(format!("It uses {}, so hand that in too.", place.display()));
            users.extend(Source::read(folder, place));
        }
    }
    bundle
}
