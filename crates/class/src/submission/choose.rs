//! Which of a submission's files is the bot.

use std::cmp::Reverse;
use std::path::Path;

use super::source::{Language, Likeness, Source, usual_name};
use crate::files::slashed;

/// More files than this are not compared with each other.
const MOST_COMPARED: usize = 200;

/// The likeliest of `sources`, and a note if another looks as much like a bot. A file that defines
/// one of `functions` goes before any other.
pub fn choose<'s>(
    sources: &[&'s Source],
    functions: &[String],
) -> Option<(&'s Source, Option<String>)> {
    let alike: Vec<_> = sources.iter().map(|&source| (source, source.likeness())).collect();
    let clear = alike
        .iter()
        .filter(|(source, likeness)| *likeness == Likeness::Clear && !is_aside(&source.place));
    let clear: Vec<_> = clear.map(|&(source, _)| source).take(MOST_COMPARED).collect();
    let mut ranked = Vec::from_iter(alike.iter().map(|&(source, likeness)| {
        let is_wanted = functions.iter().any(|name| source.defines(name));
        let is_helper = clear.iter().any(|other| other.uses(source));
        let standing = (is_wanted, !is_aside(&source.place), likeness, !is_helper);
        let is_notebook = source.language == Language::Notebook;
        let name = usual_name(&source.place).unwrap_or(usize::MAX);
        (
            Reverse(standing),
            (is_notebook, source.place.iter().count(), name, source.language),
            source,
        )
    }));
    ranked.sort_by_key(|&(standing, tie_break, _)| (standing, tie_break));
    let (&(best, _, chosen), others) = ranked.split_first()?;
    let rivals = others.iter().filter(|(standing, ..)| *standing == best).take(5);
    let rivals: Vec<_> = rivals.map(|(.., source)| slashed(&source.place)).collect();
    let note = (!rivals.is_empty()).then(|| {
        format!("{} is taken as the bot, and not {}.", slashed(&chosen.place), rivals.join(" or "))
    });
    Some((chosen, note))
}

/// Whether `place` ends as the teacher wrote it, in any letter case.
pub fn is_named(place: &Path, wanted: &str) -> bool {
    let (place, wanted) = (slashed(place).to_lowercase(), wanted.to_lowercase().replace('\\', "/"));
    Path::new(&place).ends_with(wanted.trim_start_matches("./"))
}

/// Tests, samples and old versions.
fn is_aside(place: &Path) -> bool {
    const WORDS: [&str; 8] =
        ["test", "tests", "old", "backup", "example", "examples", "train", "setup"];
    let place = slashed(place).to_lowercase();
    place.ends_with("build.rs")
        || place.split(|c: char| !c.is_alphabetic()).any(|word| WORDS.contains(&word))
}
