//! The cells of a table's row, as spreadsheets save them.

use crate::notation::text::is_quote;

/// The cells of a row, without their quotes and a comment after them.
pub(super) fn cells(row: &str, separator: char) -> impl Iterator<Item = &str> {
    let row = match separator {
        '|' => row.trim().strip_prefix('|').map_or(row, |row| row.strip_suffix('|').unwrap_or(row)),
        _ => row,
    };
    raw_cells(row, separator).filter(move |cell| separator != ' ' || !cell.is_empty()).map(|cell| {
        let cell = cell.split_once(" #").map_or(cell, |(cell, _)| cell);
        cell.trim_matches(|c: char| c.is_whitespace() || is_quote(c))
    })
}

/// The number of cells up to the last one that is not empty.
pub(super) fn filled_width(row: &str, separator: char) -> usize {
    let filled = cells(row, separator).enumerate().filter(|(_, cell)| !cell.is_empty());
    filled.last().map_or(0, |(index, _)| index + 1)
}

/// Whether `row` ends inside a quoted cell, which goes on in the next line.
pub(super) fn is_open(row: &str, separator: char) -> bool {
    let last = raw_cells(row, separator).last().unwrap_or_default();
    last.trim_start().starts_with('"') && last.matches('"').count() % 2 == 1
}

/// Whether `row` starts with what a spreadsheet puts in place of a value, which is no comment.
pub(super) fn is_failed_formula(row: &str) -> bool {
    ["#VALUE!", "#N/A", "#REF!", "#NAME?", "#NUM!", "#DIV/0!", "#NULL!"]
        .iter()
        .any(|failure| row.starts_with(failure))
}

/// Splits at each separator outside a quoted cell, a list in brackets and a comment.
fn raw_cells(row: &str, separator: char) -> impl Iterator<Item = &str> {
    let (mut at_start, mut previous) = (true, separator);
    let (mut closer, mut opener) = (None, None);
    row.split(move |c: char| {
        let splits = c == separator && closer.is_none();
        closer = match (closer, c) {
            (Some(end), _) => Some(end).filter(|&end| end != c),
            // A quote straight after the closing one is an escaped quote.
            (None, '"') if at_start || previous == '"' && opener == Some('"') => Some('"'),
            (None, '[') if at_start => Some(']'),
            (None, '#') if previous == ' ' && !at_start && opener == Some('"') => Some('\n'),
            _ => None,
        };
        if at_start {
            opener = Some(c);
        }
        at_start = splits || at_start && c == ' ';
        previous = c;
        splits
    })
}
