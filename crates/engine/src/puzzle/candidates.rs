//! Positions like those of people's games: central, and without a gift of a win in one.

use crate::players::assisted_columns;
use crate::rng::Rng;
use crate::{Column, ColumnSet, Game, Rules};

/// The quiet positions of one game, from a third of the board on, where solving is quick.
pub(super) fn of_one_game(rules: Rules, rng: &mut Rng) -> Vec<Game> {
    let first_ply = rules.cells() / 3 + rng.below(rules.cells() / 4 + 1);
    let mut game = Game::new(rules);
    let mut positions = Vec::new();
    while let Some(column) = plausible_move(&game, rng)
        && game.play(column).is_ok()
    {
        let threatened = !game.winning_columns(rules.seat_after(game.to_move())).is_empty();
        let has_choices = 3 * game.legal_columns().len() > 2 * rules.columns();
        if game.ply() >= first_ply && has_choices && !threatened {
            positions.push(game.clone());
        }
    }
    positions
}

/// Each legal move, with the game after it.
pub(super) fn successors(game: &Game) -> impl Iterator<Item = (Column, Game)> {
    game.legal_columns().iter().filter_map(|column| {
        let mut after = game.clone();
        after.play(column).ok().map(|_| (column, after))
    })
}

fn plausible_move(game: &Game, rng: &mut Rng) -> Option<Column> {
    let allowed = assisted_columns(game);
    let safe: ColumnSet = successors(game)
        .filter(|(column, after)| {
            allowed.contains(*column) && after.winning_columns(after.to_move()).is_empty()
        })
        .map(|(column, _)| column)
        .collect();
    let choices = if safe.is_empty() { allowed } else { safe };
    let picks = [rng.pick(choices)?, rng.pick(choices)?];
    picks.into_iter().min_by_key(|&column| game.rules().distance_from_centre(column))
}
