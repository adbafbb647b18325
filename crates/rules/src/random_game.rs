use core::ops::RangeInclusive;

use arrayvec::ArrayVec;

use crate::{ColumnSet, Game, Rng, Rules};

/// An unfinished game of random moves, as many as `seed` draws from `plies`.
///
/// Before the last move, it avoids leaving a win to the next player: otherwise most long games
/// would hold a win in one that both sides had overlooked for ages. The game is shorter than drawn
/// if every move would end it.
///
/// The same arguments give the same game on every platform and in every version.
///
/// ```
/// use connect4_engine::{Rules, notation::format_position, random_position};
///
/// assert_eq!(format_position(&random_position(Rules::STANDARD, 8..=12, 1)), "665413324563");
/// ```
pub fn random_position(rules: Rules, plies: RangeInclusive<usize>, seed: u64) -> Game {
    let mut rng = Rng::new(seed);
    let (least, most) = (*plies.start(), rules.cells().min(*plies.end()));
    let plies = least + rng.below(most.saturating_sub(least) + 1);
    let mut game = Game::new(rules);
    while game.ply() < plies {
        let (mut untried, mut choice) = (game.legal_columns(), None);
        while let Some(column) = rng.pick(untried) {
            untried.remove(column);
            game.play(column).expect("the column is legal");
            if !game.is_over() {
                choice = Some(column);
                if game.ply() == plies || game.winning_columns(game.to_move()).is_empty() {
                    untried = ColumnSet::EMPTY;
                }
            }
            game.undo();
        }
        let Some(column) = choice else { break };
        game.play(column).expect("the column is legal");
    }
    game
}

/// The positions of a random game that puts off its end for as long as it can. Searches are tested
/// on these, since ordinary random games end before the board is crowded.
pub fn long_game(rules: Rules, seed: u64) -> impl Iterator<Item = Game> {
    let mut rng = Rng::new(seed);
    let games = core::iter::successors(Some(Game::new(rules)), move |game| {
        let mut columns: ArrayVec<_, { Rules::MAX_SIDE }> = game.legal_columns().iter().collect();
        rng.shuffle(&mut columns);
        let next = columns.into_iter().filter_map(|column| game.after(column).ok());
        next.min_by_key(|next| (next.is_over(), next.winning_columns(next.to_move()).len()))
    });
    games.take_while(|game| !game.is_over())
}
