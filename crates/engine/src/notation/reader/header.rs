//! The first line of a table, and what its headings say.

use super::cells::cells;
use crate::notation::Parser;
use crate::notation::text::is_quote;

/// Far more than a board's cells and what is said about them. Later columns are never looked at.
pub(super) const MAX_COLUMNS: usize = 2000;

/// A line of words with several cells. It may be just a title.
pub(super) struct Header {
    pub line: usize,
    pub text: String,
    pub separator: char,
    pub headings: Vec<String>,
    /// The column whose heading says that it has the positions.
    pub named: Option<usize>,
}

impl Header {
    pub fn of(parser: &Parser, line: usize, text: &str) -> Option<Self> {
        let layouts = [' ', '\t', ';', ',', '|'].into_iter().filter_map(|separator| {
            let headings: Vec<String> =
                cells(text, separator).take(MAX_COLUMNS).map(Into::into).collect();
            let named = headings.iter().position(|heading| names_positions(parser, heading));
            // Any sentence has spaces, so they part headings only when the user names one.
            let is_table = headings.len() > 1
                && (separator != ' ' || named.is_some() && parser.field.is_some());
            is_table.then(|| Self { line, text: text.into(), separator, headings, named })
        });
        layouts.max_by_key(|header| {
            (header.named.is_some(), header.separator != ' ', header.headings.len())
        })
    }

    /// The first of `count` columns that are headed alike, as `a1` to `g6` or `pos_01` to `pos_42`.
    pub fn cell_runs(&self, count: usize) -> impl Iterator<Item = usize> {
        let stems: Vec<_> = self.headings.iter().map(|heading| stem(heading)).collect();
        (0..(stems.len() + 1).saturating_sub(count.max(4))).filter(move |&start| {
            let headings = &self.headings[start..start + count];
            stems[start].is_some()
                && stems[start..start + count].iter().all(|stem| *stem == stems[start])
                && (1..count).all(|at| !headings[..at].contains(&headings[at]))
        })
    }
}

/// What is left of a heading without its digits, if it has any. Squares have the same stem.
fn stem(heading: &str) -> Option<String> {
    let stem = heading.replace(|c: char| c.is_ascii_digit(), "");
    (stem.len() < heading.len()).then(|| if stem.len() == 1 { "a".into() } else { stem })
}

pub(super) fn names_positions(parser: &Parser, heading: &str) -> bool {
    let heading = heading.trim_matches(is_quote);
    match &parser.field {
        Some(field) => {
            heading.to_lowercase() == field.to_lowercase() && field.parse::<usize>().is_err()
        }
        None => ["moves", "position"].iter().any(|name| heading.eq_ignore_ascii_case(name)),
    }
}

/// Whether `heading` is like `move_sequence` or `Opening`, and not like `num_moves` or `best move`.
pub(super) fn suggests_positions(heading: &str) -> bool {
    const HINTS: [&str; 10] =
        ["moves", "movel", "pos", "seq", "board", "fen", "opening", "history", "state", "line"];
    const OTHERS: [&str; 9] =
        ["n", "num", "count", "length", "total", "best", "legal", "name", "left"];
    let words = words(heading);
    words.iter().any(|word| HINTS.iter().any(|hint| word.starts_with(hint)))
        && !words.iter().any(|word| OTHERS.contains(&word.as_str()))
        && !names_a_counter(heading)
}

/// Whether `heading` is that of a column which numbers the rows.
pub(super) fn names_a_counter(heading: &str) -> bool {
    const COUNTERS: [&str; 8] = ["id", "index", "idx", "no", "nr", "number", "row", "unnamed"];
    heading == "#" || words(heading).iter().any(|word| COUNTERS.contains(&word.as_str()))
}

/// The words of `game_id`, `Game ID` or `gameId`, in lower case.
fn words(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (previous, c) in std::iter::once(' ').chain(heading.chars()).zip(heading.chars()) {
        if previous.is_lowercase() && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() { c.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().take(8).map(Into::into).collect()
}
