//! Objects that hold a position: Kaggle's observations, OpenSpiel's states and our own JSON.

use super::board::{Caption, drawing};
use super::error::Cause;
use super::position::Position;
use super::text::{excerpt, is_quote};
use super::{Format, Order, Parser, brackets};

pub(super) fn resembles(text: &str) -> bool {
    text.strip_prefix('{').is_some_and(|inside| {
        !inside.trim_start().starts_with(|c: char| c == '{' || c.is_ascii_digit())
    })
}

pub(super) fn parse(parser: &Parser, text: &str) -> Result<Position, Cause> {
    let object = field(text, "observation").filter(|inner| resembles(inner)).unwrap_or(text);
    let fields = brackets::fields(object).ok_or(Cause::BadObject)?;
    let inner = |field: (_, _)| brackets::fields(field.1).into_iter().flatten().chain([field]);
    let caption = Caption::of_fields(fields.flat_map(inner));
    let board = field(object, "board").or_else(|| field(object, "grid"));
    let read = |value: &str| {
        if resembles(value.trim_matches(|c: char| is_quote(c) || c.is_whitespace())) {
            return Err(Cause::ObjectShape);
        } else if Some(value) != board {
            return Parser { format: None, ..*parser }.parse_beside(value, &caption);
        }
        // OpenSpiel, which these keys give away, lists the bottom row first.
        let is_open_spiel =
            ["current_player", "is_terminal"].iter().all(|key| field(object, key).is_some());
        let usual = is_open_spiel.then_some(Order::RowsUp);
        drawing::parse(parser, value.trim_matches(is_quote), usual, &caption)
    };
    if let Some(name) = &parser.field {
        return read(field(object, name).ok_or_else(|| Cause::NoSuchField(excerpt(name)))?);
    }
    let moves = field(object, "position").or_else(|| field(object, "moves"));
    let moves = moves.filter(|_| parser.format != Some(Format::Kaggle));
    // Beside a board, `moves` may as well be the legal ones, or their number.
    match board.filter(|it| moves.is_none() || drawing::resembles(parser.rules, it)).or(moves) {
        Some(value) if value.parse().is_ok_and(|count| parser.could_count_moves(count)) => {
            Err(Cause::MayBeCount(value.into()))
        }
        value => read(value.ok_or(Cause::ObjectShape)?),
    }
}

/// The value of `key`.
pub(super) fn field<'t>(object: &'t str, key: &str) -> Option<&'t str> {
    Some(brackets::fields(object)?.find(|&(name, _)| name == key)?.1)
}
