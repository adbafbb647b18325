//! Finds the bot that keeps a board of its own, and so cannot play a position that it is given.
//!
//! Only wins in one and blocks are compared, since chance and the clock change a bot's other moves.

use connect4_engine::spec::PlayerSpec;
use connect4_engine::{Budget, ColumnSet, Game, Host, Player, Rules, random_position};

use crate::referee::Referee;

/// A bot that finds this many forced moves in a row in strange positions reads its board.
const SCREENED: usize = 5;
const COMPARED: usize = 8;
const MOST_GAMES: u64 = 12;
/// A bot that misses this many more forced moves in its games than it finds shows nothing by them.
const MOST_EXTRA_MISSES: usize = 3;

pub const DOUBT: &str = "It misses wins and blocks that it finds when it has followed the game \
    from its start. It seems to keep a board of its own, which is wrong in the grade's positions \
    and after an opening.";

/// Whether it misses half of the forced moves that it found in games, once they are given alone.
pub fn needs_whole_games(mut player: Referee, rules: Rules, host: &dyn Host) -> Option<bool> {
    let budget = Budget::new().with_host(host);
    let strange = (0..1000).map(|seed| random_position(rules, 0..=rules.cells() / 2, seed));
    let mut strange = strange.filter(|game| !forced(game).is_empty()).take(SCREENED);
    if strange.all(|game| finds_alone(&mut player, &game, &budget)) {
        return Some(false);
    }
    player.expect_games();
    let found = found_in_games(&mut player, rules, &budget)?;
    let missed = found.iter().filter(|game| !finds_alone(&mut player, game, &budget));
    Some(missed.count() >= COMPARED / 2)
}

/// The mover's wins in one, or else the one column that stops the other's.
fn forced(game: &Game) -> ColumnSet {
    let wins = game.winning_columns(game.to_move());
    let blocks = game.winning_columns(game.rules().seat_after(game.to_move()));
    if wins.is_empty() && blocks.len() == 1 { blocks } else { wins }
}

fn finds_alone(player: &mut Referee, game: &Game, budget: &Budget) -> bool {
    player.new_game(game.ply() as u64);
    player.choose(game, budget).is_ok_and(|own| forced(game).contains(own.column()))
}

/// Positions whose forced move it plays in games from the empty board, if it plays enough of them.
fn found_in_games(player: &mut Referee, rules: Rules, budget: &Budget) -> Option<Vec<Game>> {
    let mut opponent = "not-so-greedy".parse::<PlayerSpec>().ok()?.build(rules).ok()?;
    let (mut found, mut misses) = (Vec::new(), 0);
    for seed in 0..MOST_GAMES {
        let mut game = Game::new(rules);
        player.new_game(seed);
        opponent.new_game(seed);
        while !game.is_over() {
            let is_own = game.ply() % 2 == 1;
            let mover: &mut dyn Player = if is_own { player } else { &mut opponent };
            let column = mover.choose(&game, budget).ok()?.column();
            match forced(&game) {
                columns if !is_own || columns.is_empty() => {}
                columns if columns.contains(column) => found.push(game.clone()),
                _ => misses += 1,
            }
            if found.len() == COMPARED || misses >= found.len() + MOST_EXTRA_MISSES {
                return Some(found).filter(|own| own.len() == COMPARED);
            }
            game.play(column).ok()?;
        }
    }
    None
}
