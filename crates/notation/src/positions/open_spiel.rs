//! What OpenSpiel's `serialize_game_and_state` writes: a game, and its actions from 0.

use alloc::vec::Vec;

use connect4_rules::{RuleNumbers, Rules};

use super::error::Cause;
use super::position::Position;
use super::text::{excerpt, split_while};
use super::{Format, Parser, link, moves};

pub(super) fn resembles(text: &str) -> bool {
    text.contains("[Game]")
}

pub(super) fn parse(rules: Rules, text: &str) -> Result<Position, Cause> {
    let sections = text.split_once("[Game]").and_then(|(_, rest)| rest.split_once("[State]"));
    let (game, state) = sections.ok_or(Cause::NoState)?;
    if !game.trim_start().starts_with("connect_four") {
        return Err(Cause::OtherGame(excerpt(game.trim())));
    }
    let parameter = |name: &str, default| {
        let value =
            game.split(['(', ',']).find_map(|it| it.trim().strip_prefix(name)?.strip_prefix('='));
        value.and_then(|it| split_while(it, char::is_numeric).0.parse().ok()).unwrap_or(default)
    };
    let (columns, rows, connect) =
        (parameter("columns", 7), parameter("rows", 6), parameter("x_in_row", 4));
    link::check_rules(RuleNumbers { columns, rows, connect, seats: 2 }, rules)?;
    // A game that is written in Python has one line of `player:action` pairs instead.
    let actions: Vec<_> = match state.lines().find_map(|line| line.strip_prefix("history=")) {
        Some(history) => history.split(',').filter_map(|pair| pair.rsplit(':').next()).collect(),
        None => state.split_whitespace().collect(),
    };
    let parser = Parser::new(rules).with_zero_based(true).with_format(Format::Numbers);
    moves::parse(&parser, &actions.join(" "))
}
