//! Objects that hold a position: Kaggle's observations, OpenSpiel's states and our own JSON.

use alloc::format;

use super::error::Cause;
use super::grid::Order;
use super::position::Position;
use super::text::{excerpt, is_quote};
use super::{Format, Parser, Remedy, drawing, lists};

pub(super) fn resembles(text: &str) -> bool {
    text.strip_prefix('{').is_some_and(|inside| {
        !inside.trim_start().starts_with(|c: char| c == '{' || c.is_ascii_digit())
    })
}

pub(super) fn parse(parser: &Parser, text: &str) -> Result<Position, Cause> {
    if lists::fields(text).is_none() {
        return Err(Cause::BadObject);
    }
    let object = field(text, &["observation"]).filter(|inner| resembles(inner)).unwrap_or(text);
    let board = field(object, &["board", "grid"]);
    let moves =
        field(object, &["position", "moves"]).filter(|_| parser.format != Some(Format::Kaggle));
    let value = match &parser.field {
        Some(name) => field(object, &[name]).ok_or_else(|| Cause::NoSuchField(excerpt(name)))?,
        None => board
            .filter(|it| lists::start(it).is_some())
            .or(moves)
            .or(board)
            .ok_or(Cause::ObjectShape)?,
    };
    if resembles(value.trim_matches(|c: char| is_quote(c) || c.is_whitespace())) {
        return Err(Cause::ObjectShape);
    } else if Some(value) != board {
        return Parser { format: None, ..*parser }.parse_plain(value);
    }
    // OpenSpiel, which these keys give away, lists the bottom row first.
    let is_open_spiel =
        ["current_player", "is_terminal"].iter().all(|&key| field(object, &[key]).is_some());
    let usual = if is_open_spiel { Order::RowsUp } else { Order::RowsDown };
    let position = drawing::parse(parser, value.trim_matches(is_quote), usual)?;

    let mover = field(object, &["mark", "current_player", "to_move", "turn", "player"]);
    let mover = mover.unwrap_or_default().trim_matches(is_quote).to_ascii_lowercase();
    let game = &position.game;
    let is_level =
        game.ply() > 0 && game.ply() % 2 == 0 && !game.is_over() && parser.rules.seats() == 2;
    if is_level && parser.first.is_none() && ["2", "-1", "o", "y", "yellow"].contains(&&*mover) {
        let message =
            format!("the object has {mover} to move, but {mover} was taken to have moved second");
        return Ok(position.doubted(message, Some(Remedy::First)));
    }
    Ok(position)
}

/// The value of the first of `keys` that the object has.
fn field<'t>(object: &'t str, keys: &[&str]) -> Option<&'t str> {
    keys.iter().find_map(|key| Some(lists::fields(object)?.find(|(name, _)| name == key)?.1))
}
