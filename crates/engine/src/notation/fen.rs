//! Boards as UGI hosts and their opening files write them: `7/7/7/7/7/3ry2 r 1`.

use alloc::vec::Vec;

use super::Parser;
use super::error::Cause;
use super::grid::{self, Order};
use super::position::Position;
use super::text::split_while;
use crate::Rules;

/// Whether the first word fills the board, and is too short to be a drawing of it.
pub(super) fn resembles(rules: Rules, text: &str) -> bool {
    let rows = text.split_whitespace().next().unwrap_or_default();
    rows.contains('/')
        && rows.len() < rules.cells() + rules.rows() - 1
        && cells(rules, rows).is_some()
}

/// The rows may be followed by the side to move, and then by anything.
pub(super) fn parse(parser: &Parser, text: &str) -> Result<Position, Cause> {
    let rules = parser.rules;
    let mut words = text.split_whitespace();
    let cells = words.next().and_then(|rows| cells(rules, rows)).ok_or(Cause::Fen(rules))?;
    let count = |disc| cells.iter().filter(|&&cell| cell == disc).count();
    let lead = count("r").checked_sub(count("y"));
    match words.next().and_then(|word| disc(word.parse().ok()?)) {
        Some(mover) if parser.first.is_none() && lead != Some(usize::from(mover == "y")) => {
            Err(Cause::FenMover)
        }
        _ => grid::read(parser, &cells, &[Order::RowsDown]),
    }
}

fn disc(letter: char) -> Option<&'static str> {
    match letter.to_ascii_lowercase() {
        'r' | 'x' => Some("r"),
        'y' | 'o' => Some("y"),
        _ => None,
    }
}

/// Every cell from the top left. A number stands for that many empty ones.
fn cells(rules: Rules, rows: &str) -> Option<Vec<&'static str>> {
    let mut cells = Vec::new();
    for mut row in rows.split('/') {
        let end = rules.cells().min(cells.len() + rules.columns());
        while let Some(first) = row.chars().next().filter(|_| cells.len() < end) {
            let (digits, rest) = split_while(row, |c| c.is_ascii_digit());
            if digits.is_empty() {
                cells.push(disc(first)?);
                row = &row[1..];
            } else {
                cells.resize(cells.len() + usize::from(digits.parse::<u8>().ok()?), ".");
                row = rest;
            }
        }
        if !row.is_empty() || cells.len() != end {
            return None;
        }
    }
    (cells.len() == rules.cells()).then_some(cells)
}
