//! Pieces of the coach's sentences.

use std::fmt::Display;

use connect4_engine::Seat;

use crate::Square;

/// What the coach calls the first and the second player.
#[derive(Clone, Copy, Debug)]
pub struct Names<'a>(pub [&'a str; 2]);

impl<'a> Names<'a> {
    pub const NUMBERED: Self = Self(["Player 1", "Player 2"]);

    /// The name of `seat`, and that of the opponent.
    pub(crate) fn of(self, seat: Seat) -> (&'a str, &'a str) {
        (self.0[seat.index()], self.0[1 - seat.index()])
    }
}

/// "3", "3 or 4", or "3, 4 or 5".
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Where winning cells are: "in column 3, row 2", "in columns 2 and 6" or "in column 3, rows 2 and 3".
pub(crate) fn whereabouts(cells: &[Square]) -> String {
    match cells {
        [] => String::new(),
        [only] => format!("in column {}, row {}", only.column, only.row + 1),
        [first, second, ..] if first.column == second.column => {
            format!("in column {}, rows {} and {}", first.column, first.row + 1, second.row + 1)
        }
        _ => format!("in columns {}", listed(cells.iter().map(|cell| cell.column), "and")),
    }
}

/// Such as "1 move" or "2 crashes".
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if noun.ends_with("sh") { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { ending })
}

/// The parts that are not empty, as one paragraph.
pub(crate) fn sentences<const N: usize>(parts: [String; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}
