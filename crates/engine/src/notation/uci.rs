//! Rows of the UCI Connect-4 data set.

use alloc::vec::Vec;

use super::Parser;
use super::error::Cause;
use super::grid::{self, Order};
use super::position::Position;
use super::text::is_quote;
use crate::Rules;

/// Whether `text` starts with more cells than a game could have moves in the columns b, o and x.
pub(super) fn resembles(rules: Rules, text: &str) -> bool {
    let cells = || cells(split(text).0).take(rules.cells());
    let (count, has_blank) = (cells().count(), cells().any(|cell| cell == "."));
    let is_flat = !text.contains(['\n', '/']);
    (has_blank || is_flat) && count == rules.cells() || has_blank && count > 3 * rules.rows() + 1
}

pub(super) fn parse(parser: &Parser, text: &str) -> Result<Position, Cause> {
    let (expected, found) = (parser.rules.cells(), cells(split(text).0).count());
    if found != expected {
        return Err(Cause::CellCount { expected, found });
    }
    let cells: Vec<_> = cells(split(text).0).collect();
    grid::read(parser, &cells, &Order::ColumnsUp.and_others())
}

/// The cells, and the label after them.
pub(super) fn split(text: &str) -> (&str, &str) {
    let is_gap = |c: char| c.is_whitespace() || is_quote(c) || matches!(c, ',' | ';');
    let is_cells = |word: &&str| word.chars().all(|c| is_gap(c) || "bxoBXO".contains(c));
    text.split_at(text.split_inclusive(is_gap).take_while(is_cells).map(str::len).sum())
}

fn cells(text: &str) -> impl Iterator<Item = &'static str> {
    text.bytes().filter_map(|letter| match letter.to_ascii_lowercase() {
        b'x' => Some("x"),
        b'o' => Some("o"),
        b'b' => Some("."),
        _ => None,
    })
}
