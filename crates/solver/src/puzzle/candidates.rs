//! Positions like those of people's games: central, and without a gift of a win in one.

use connect4_rules::position::{Grid, Position};
use connect4_rules::{Column, ColumnSet, Game, Rng, Rules, assisted_columns};

/// The quiet positions of one game, from a third of the board on, where solving is quick.
pub(super) fn of_one_game(rules: Rules, rng: &mut Rng) -> Vec<Game> {
    let first_ply = rules.cells() / 3 + rng.below(rules.cells() / 4 + 1);
    let mut game = Game::new(rules);
    let (mut grid, mut positions) = (Grid::<2>::new(rules), Vec::new());
    while let Some(column) = plausible_move(&game, grid.safe_columns(), rng)
        && game.play(column).is_ok()
    {
        grid.play(column);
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
    game.legal_columns().iter().filter_map(|column| Some((column, game.after(column).ok()?)))
}

fn plausible_move(game: &Game, safe: ColumnSet, rng: &mut Rng) -> Option<Column> {
    let allowed = assisted_columns(game);
    let safe: ColumnSet = safe.iter().filter(|&column| allowed.contains(column)).collect();
    let choices = if safe.is_empty() { allowed } else { safe };
    let picks = [rng.pick(choices)?, rng.pick(choices)?];
    picks.into_iter().min_by_key(|&column| game.rules().distance_from_centre(column))
}
