//! Lists of moves: digits, separated numbers, letters and squares, with or without numbering.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use connect4_rules::{Column, Game};

use super::error::Cause;
use super::position::Position;
use super::text::{excerpt, is_quote, split_while};
use super::write::is_wide;
use super::{Format, Parser};

pub(super) fn parse(parser: &Parser, text: &str) -> Result<Position, Cause> {
    let text = match [('[', ']'), ('(', ')')].into_iter().find(|it| text.starts_with(it.0)) {
        Some((_, bracket)) => text[1..].strip_suffix(bracket).ok_or(Cause::Unclosed(bracket))?,
        None => text,
    };
    let text = text.trim_end_matches(|c| is_padding(c) || matches!(c, ',' | ';'));
    let whole = whole_number(parser, text)?;
    let text = whole.as_deref().unwrap_or(text.trim_start_matches(is_padding));
    let (is_digits, is_wide) = (text.bytes().all(|it| it.is_ascii_digit()), is_wide(parser.rules));
    let mut game = Game::new(parser.rules);
    if !is_digits || parser.format.is_some() || is_wide && column(parser, text).is_some() {
        play_list(parser, &mut game, text)?;
    } else if is_wide && text.len() > 1 {
        let has_zero = !parser.zero_based && text.contains('0');
        return Err(Cause::RunTogether { digits: excerpt(text), has_zero });
    } else {
        (0..text.len()).try_for_each(|at| play(parser, &mut game, &text[at..=at]).map(drop))?;
    }
    Ok(Position::listed(game))
}

/// The digits of a number as spreadsheets write it, `4453.0` or `4.453E+03`. They keep 15 digits,
/// and fill a longer number up with zeros.
fn whole_number(parser: &Parser, text: &str) -> Result<Option<String>, Cause> {
    let is_filled = text.len() > 15 && text.ends_with('0') && text.find('0') >= Some(14);
    let is_float = text.ends_with(".0") || text.contains('+') || is_filled && !parser.zero_based;
    let Some(number) = is_float.then(|| text.parse::<f64>().ok()).flatten() else {
        return Ok(None);
    };
    let digits = number.to_string();
    let is_exact = digits.len() <= 15 && text.replace('.', "").starts_with(&digits);
    is_exact.then_some(Some(digits)).ok_or(Cause::Rounded)
}

fn play_list(parser: &Parser, game: &mut Game, mut text: &str) -> Result<(), Cause> {
    let (is_numbered, mut numbers) = (is_numbered(text), Vec::new());
    let first_move = split_number(text).filter(|_| is_numbered).map_or(text, |(_, rest)| rest);
    let is_separated = !is_numbered && text.contains(is_separator);
    let format = match parser.format {
        Some(Format::Moves) | None if first_move.starts_with(char::is_alphabetic) => {
            Format::Letters
        }
        Some(Format::Moves) | None if is_wide(parser.rules) => Format::Numbers,
        None if is_separated => Format::Numbers,
        Some(Format::Moves) | None => Format::Digits,
        Some(format) => format,
    };
    while !text.is_empty() {
        if let Some((number, rest)) = split_number(text).filter(|_| is_numbered) {
            numbers.push((game.ply(), number));
            text = rest;
            continue;
        }
        let after = play_next(parser, game, format, text)?.trim_start_matches(is_mark);
        let (gap, rest) = split_while(after, is_separator);
        let number = game.ply() + 1;
        // "4 -1" has a negative number, not a dash between two moves.
        if gap.len() > 1 && gap.ends_with('-') {
            return Err(Cause::Unexpected { number, expected: "a column", found: '-' });
        } else if gap.matches([',', ';', '-']).count() > 1 || rest.is_empty() && !gap.is_empty() {
            return Err(Cause::MissingMove(number));
        }
        text = rest;
    }
    // The numbers count moves or rounds, so that a lost or a surplus move shows.
    let count = |step: usize| {
        let reaches_end = numbers.last().is_some_and(|&(_, last)| last * step >= game.ply());
        numbers.iter().all(|&(ply, number)| number == ply / step + 1) && reaches_end
    };
    (numbers.len() < 2 || count(1) || count(parser.rules.seats()))
        .then_some(())
        .ok_or(Cause::Misnumbered)
}

/// Plays the move that `text` starts with, and gives the rest.
fn play_next<'t>(
    parser: &Parser,
    game: &mut Game,
    format: Format,
    text: &'t str,
) -> Result<&'t str, Cause> {
    let (number, found) = (game.ply() + 1, text.chars().next().unwrap_or(' '));
    let (name, rest) = match format {
        Format::Letters if found.is_ascii_alphabetic() => text.split_at(1),
        Format::Letters => {
            return Err(Cause::Unexpected { number, expected: "a column's letter", found });
        }
        _ if !found.is_ascii_digit() => {
            return Err(Cause::Unexpected { number, expected: "a column's number", found });
        }
        Format::Digits => text.split_at(1),
        _ => split_while(text, |c| c.is_ascii_digit()),
    };
    let lands = play(parser, game, name)? + 1;
    let (row, rest) = split_while(rest, |c| c.is_ascii_digit() && format == Format::Letters);
    if !row.is_empty() && row.parse() != Ok(lands) {
        return Err(Cause::WrongSquare { number, letter: found, lands, named: excerpt(row) });
    }
    Ok(rest)
}

/// Plays the column called `name`, and gives the row that the disc lands in.
#[inline(always)]
fn play(parser: &Parser, game: &mut Game, name: &str) -> Result<usize, Cause> {
    let number = game.ply() + 1;
    let column = column(parser, name).ok_or_else(|| no_such_column(parser, number, name))?;
    game.play(column).map(|it| it.row()).map_err(|error| Cause::Move { number, error })
}

#[cold]
fn no_such_column(parser: &Parser, number: usize, name: &str) -> Cause {
    let hint = match name.len() {
        _ if name == "0" => return Cause::ColumnZero,
        1 if parser.zero_based => " when counting from 0",
        1 => "",
        _ if is_wide(parser.rules) => " (from 10 columns on, moves need commas between them)",
        _ => " (separate all of the moves, or none)",
    };
    Cause::NoSuchColumn { number, name: excerpt(name), hint }
}

/// The column of the board that `name`, a number or a letter, stands for.
#[inline]
pub(super) fn column(parser: &Parser, name: &str) -> Option<Column> {
    let first = usize::from(!parser.zero_based);
    let index = match *name.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => usize::from(letter.to_ascii_lowercase() - b'a'),
        [units @ b'0'..=b'9'] => usize::from(units - b'0').checked_sub(first)?,
        [tens @ b'1'..=b'9', units @ b'0'..=b'9'] => {
            usize::from((tens - b'0') * 10 + (units - b'0')) - first
        }
        _ => return None,
    };
    Column::from_index(index).filter(|_| index < parser.rules.columns())
}

/// The number that `text` starts with, as in `12.`, `12)` or `12...`, and what follows it.
pub(super) fn split_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = split_while(text, |c| c.is_ascii_digit());
    let rest = rest.strip_prefix(['.', ')'])?;
    let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '.' | '…'));
    Some((digits.parse().ok()?, rest))
}

/// Whether `text` starts with the number of the first move. Alone, `1.5` is a fraction.
pub(super) fn is_numbered(text: &str) -> bool {
    let Some((1, rest)) = split_number(text) else { return false };
    let is_fraction = text.len() == "1.".len() + rest.len() && rest.starts_with(char::is_numeric);
    rest.starts_with(char::is_alphanumeric)
        && (!is_fraction || rest.contains("2.") || text.starts_with("1)"))
}

/// Whether `c` is a comment on the move before it.
pub(super) fn is_mark(c: char) -> bool {
    matches!(c, '?' | '!' | '‼' | '⁇' | '⁈' | '⁉')
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || is_quote(c)
}

fn is_separator(c: char) -> bool {
    is_padding(c) || matches!(c, ',' | ';' | '-')
}
