//! When two spellings are one name.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Without case, punctuation, and the two ways of storing an accent. `Example, Ada` is turned round.
pub fn key(name: &str) -> String {
    let turned = name.split_once(',').map(|(last, first)| format!("{first} {last}"));
    let name = turned.as_deref().unwrap_or(name).nfc().collect::<String>().to_lowercase();
    let words = name.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

/// What is left of a group's name in the name of Moodle's folder.
pub fn in_moodle_file(name: &str) -> String {
    let is_kept =
        |c: &char| !c.is_whitespace() && !c.is_control() && !"_&<>\"`|':\\/*?".contains(*c);
    // Moodle writes `&` as HTML, and then drops the `&`.
    name.replace("amp;", "").nfc().filter(is_kept).collect()
}

/// Whether two names that have the same number can be one person's. It is too loose to find anybody.
pub fn agree(one: &str, other: &str) -> bool {
    [all_letters, ascii_letters].into_iter().any(|letters| {
        let [one, other] = [one, other].map(|name| words(&letters(name)));
        let is_within = |few: &[String], all: &[String]| {
            few.len() > 1 && few.iter().all(|word| all.contains(word))
        };
        !one.is_empty() && one.concat() == other.concat()
            || is_within(&one, &other)
            || is_within(&other, &one)
    })
}

/// Whether Canvas could have run the words of `name` together as `squashed`.
pub fn spells(squashed: &str, name: &str) -> bool {
    [all_letters, ascii_letters].into_iter().any(|letters| {
        let (mut rest, mut words) = (words(&letters(squashed)).concat(), words(&letters(name)));
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let mut take = |word: &&String| {
            rest.find(*word)
                .map(|start| rest.replace_range(start..start + word.len(), ""))
                .is_some()
        };
        let found = words.iter().filter(|word| take(word)).count();
        found > 0 && (rest.is_empty() || found == words.len() && found > 1)
    })
}

fn all_letters(name: &str) -> String {
    name.nfkd().filter(|&c| !is_combining_mark(c)).collect()
}

/// What survives a spreadsheet that saves in another code page.
fn ascii_letters(name: &str) -> String {
    name.nfc().filter(|&c| c.is_ascii() && c != '?').collect()
}

fn words(name: &str) -> Vec<String> {
    let name = name.to_lowercase().replace(['\'', '’'], "");
    name.split(|c: char| !c.is_alphanumeric())
        .filter(|own| !own.is_empty())
        .map(String::from)
        .collect()
}
