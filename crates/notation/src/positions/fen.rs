//! Boards as UGI hosts and their opening files write them: `7/7/7/7/7/3ry2 r 1`.

use alloc::vec::Vec;

use connect4_rules::Rules;

use super::board::{self, Caption};
use super::error::Cause;
use super::position::Position;
use super::text::split_while;
use super::{Order, Parser};

/// Whether the first word fills the board, and is too short to be a drawing of it.
pub(super) fn resembles(rules: Rules, text: &str) -> bool {
    let rows = words(text).next().unwrap_or_default();
    rows.contains('/')
        && rows.len() < rules.cells() + rules.rows() - 1
        && cells(rules, rows).is_some()
}

/// The rows may be followed by the side to move, and then by anything.
pub(super) fn parse(parser: &Parser, text: &str) -> Result<Position, Cause> {
    let rules = parser.rules;
    let mut words = words(text);
    let cells = words.next().and_then(|rows| cells(rules, rows)).ok_or(Cause::Fen(rules))?;
    let count = |disc| cells.iter().filter(|&&cell| cell == disc).count();
    let lead = count("r").checked_sub(count("y"));
    let is_wrong = |mover| parser.first.is_none() && lead != Some(usize::from(mover == "y"));
    if words.next().and_then(disc).is_some_and(is_wrong) {
        return Err(Cause::FenMover);
    }
    let parser = Parser { doubts_custom: false, ..*parser };
    board::cells::read(&parser, &cells, &[Order::RowsDown], &Caption::default())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty())
}

fn disc(letter: &str) -> Option<&'static str> {
    match letter {
        "r" | "R" | "x" | "X" => Some("r"),
        "y" | "Y" | "o" | "O" => Some("y"),
        _ => None,
    }
}

/// Every cell from the top left. A number stands for that many empty ones.
fn cells(rules: Rules, rows: &str) -> Option<Vec<&'static str>> {
    let mut cells = Vec::new();
    for (index, row) in rows.split('/').enumerate().take_while(|_| rows.len() <= 2 * rules.cells())
    {
        for run in row.split_inclusive(char::is_alphabetic) {
            let (empties, letter) = split_while(run, |c| c.is_ascii_digit());
            let empties = if empties.is_empty() { 0 } else { empties.parse::<u8>().ok()? };
            cells.resize(cells.len() + usize::from(empties), ".");
            cells.extend(if letter.is_empty() { None } else { Some(disc(letter)?) });
        }
        (cells.len() == (index + 1) * rules.columns()).then_some(())?;
    }
    (cells.len() == rules.cells()).then_some(cells)
}
