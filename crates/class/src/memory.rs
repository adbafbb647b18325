//! Finds the bot that keeps a board of its own, and so cannot play a position that it is given.

use connect4_engine::players::Random;
use connect4_engine::{Budget, Column, Game, Host, Player};

use crate::bot::Bot;

const MOST_COMPARED: usize = 6;
const LEAST_DIFFERENT: usize = 3;
/// A bot that chooses at random seldom gives one answer this often.
const REPEATS: u64 = 4;

pub const DOUBT: &str = "It plays otherwise when it has followed a game from its start. It seems \
    to keep a board of its own, which is wrong in the grade's positions and after an opening.";

/// Whether its moves in a game from the empty board are not those that it steadily makes when it
/// is given the same positions alone.
pub fn needs_whole_games(bot: &Bot, host: &dyn Host) -> Option<bool> {
    let budget = Budget::new().with_host(host);
    let (mut player, mut followed) = (bot.start(true, host).ok()?, Vec::<(Game, Column)>::new());
    for seed in 0..MOST_COMPARED as u64 {
        let (mut game, mut opponent) = (Game::new(bot.venue.rules), Random::new());
        player.new_game(seed);
        opponent.new_game(seed);
        while !game.is_over() && followed.len() < MOST_COMPARED {
            let is_own = game.ply() % 2 == 1;
            let mover: &mut dyn Player = if is_own { &mut player } else { &mut opponent };
            let column = mover.choose(&game, &budget).ok()?.column();
            followed.extend((is_own && game.ply() > 2).then(|| (game.clone(), column)));
            game.play(column).ok()?;
        }
    }
    let differs = |(game, column): &&(Game, Column)| {
        let mut answers = (0..REPEATS).map(|seed| {
            player.new_game(seed);
            player.choose(game, &budget).ok().map(|own| own.column())
        });
        let first = answers.next().flatten();
        first != Some(*column) && answers.all(|own| own == first)
    };
    Some(followed.iter().filter(differs).count() >= LEAST_DIFFERENT)
}
