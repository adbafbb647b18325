//! Wins and blocks in one move, which need no search.

use crate::{ColumnSet, Game, Seat};

/// The columns that an assisted person may play.
///
/// If a column wins, only the winning ones. Otherwise, if exactly one column stops an opponent's
/// win, only that one. Otherwise every legal column.
pub fn assisted_columns(game: &Game) -> ColumnSet {
    let wins = game.winning_columns(game.to_move());
    if !wins.is_empty() {
        return wins;
    }
    let blocks: ColumnSet =
        opponents(game).flat_map(|seat| game.winning_columns(seat).iter()).collect();
    if blocks.len() == 1 { blocks } else { game.legal_columns() }
}

/// The columns that a search has to choose among: the wins, else the blocks of the opponent who
/// would win soonest, else every legal column.
pub fn urgent_columns(game: &Game) -> ColumnSet {
    core::iter::once(game.to_move())
        .chain(opponents(game))
        .map(|seat| game.winning_columns(seat))
        .find(|columns| !columns.is_empty())
        .unwrap_or(game.legal_columns())
}

/// The other seats, in the order in which they will move.
fn opponents(game: &Game) -> impl Iterator<Item = Seat> {
    let rules = game.rules();
    core::iter::successors(Some(game.to_move()), move |&seat| Some(rules.seat_after(seat)))
        .take(rules.seats())
        .skip(1)
}
