//! A player of your own, against a built-in one: `cargo run --example custom_player`.

use connect4_engine::players::{Random, assisted_columns};
use connect4_engine::{Budget, Decision, Game, Player, PlayerError, notation, play_game};

/// Wins or blocks when it must, and otherwise plays as near the middle as it can.
struct Centrist;

impl Player for Centrist {
    fn choose(&mut self, game: &Game, _: &Budget<'_>) -> Result<Decision, PlayerError> {
        let allowed = assisted_columns(game);
        Decision::ranked(game.rules().columns_from_centre().filter(|&c| allowed.contains(c)))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::default();
    let mut players: [&mut dyn Player; 2] = [&mut Centrist, &mut Random::new()];
    let ending = play_game(&mut game, &mut players, 1, &Budget::new())?;
    println!("{}\n{ending:?}", notation::draw_board(&game));
    Ok(())
}
