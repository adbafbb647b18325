//! The board that a link shows, for a server that has to know it without running the page.

use connect4_engine::notation::{Format, Parser};
use connect4_engine::{Game, RuleNumbers, Rules};

use super::players::split_link;
use crate::Result;
use crate::position::WireRules;

/// The moves that fill the largest board, with their commas.
const LONGEST_VALUE: usize = 3 * Rules::MAX_SIDE * Rules::MAX_SIDE;

/// `parameter` gives a value of the link's query. Only moves are read, since finding the moves
/// that reach a drawn board is a search.
pub fn linked_board(parameter: impl Fn(&str) -> Option<String>) -> Result<Game> {
    let mut numbers = RuleNumbers::from(Rules::STANDARD);
    for (name, number) in numbers.named_mut() {
        if let Some(text) = parameter(name) {
            *number = text.parse().map_err(|_| format!("{name} must be a small number"))?;
        }
    }
    let [players, pos] = ["players", "pos"].map(|name| parameter(name).unwrap_or_default());
    if players.len().max(pos.len()) > LONGEST_VALUE {
        return Err("the link is longer than any game needs".into());
    }
    if let seats @ 2.. = split_link(&players).len() {
        numbers.seats = seats;
    }
    let rules = WireRules(numbers).checked()?;
    let game = Parser::new(rules).with_format(Format::Moves).parse(&pos)?;
    let ply = parameter("ply").and_then(|ply| ply.parse().ok()).unwrap_or(usize::MAX);
    Ok(Game::from_moves(rules, game.moves().iter().copied().take(ply))?)
}
