//! Finds the bot that keeps a board of its own, and so cannot play a position that it is given.

use connect4_engine::spec::PlayerSpec;
use connect4_engine::{Budget, Column, Game, Host, Player, Rules};

use crate::referee::Referee;

const COMPARED: usize = 12;
/// Up to here, any board of its own is nearly right.
const FIRST_PLY: usize = 5;
/// How many more of the positions it must agree on with itself than with its games.
const LEAST_GAP: usize = 4;

pub const DOUBT: &str = "It plays otherwise when it has followed a game from its start. It seems \
    to keep a board of its own, which is wrong in the grade's positions and after an opening.";

/// Whether it answers positions that are given alone steadily, but not as it did in games from
/// the empty board. A bot that plays by chance or by the clock differs as much from itself.
pub fn needs_whole_games(mut player: Referee, rules: Rules, host: &dyn Host) -> Option<bool> {
    let budget = Budget::new().with_host(host);
    let mut opponent = "not-so-greedy".parse::<PlayerSpec>().ok()?.build(rules).ok()?;
    let (mut positions, mut in_games) = (vec![], vec![]);
    player.expect_games();
    for seed in 0..COMPARED as u64 {
        let mut game = Game::new(rules);
        player.new_game(seed);
        opponent.new_game(seed);
        while !game.is_over() && positions.len() < COMPARED {
            let is_own = game.ply() % 2 == 1;
            let mover: &mut dyn Player = if is_own { &mut player } else { &mut opponent };
            let column = mover.choose(&game, &budget).ok()?.column();
            if is_own && game.ply() >= FIRST_PLY {
                positions.push(game.clone());
                in_games.push(Some(column));
            }
            game.play(column).ok()?;
        }
    }
    let mut ask_alone = |round: u64| {
        let answer = |(game, number): (&Game, u64)| {
            player.new_game(round << 32 | number);
            player.choose(game, &budget).ok().map(|own| own.column())
        };
        Vec::from_iter(positions.iter().zip(0..).map(answer))
    };
    let same = |a: &[Option<Column>], b: &[Option<Column>]| {
        a.iter().zip(b).filter(|(a, b)| a == b).count()
    };
    let alone = ask_alone(1);
    let least = (same(&alone, &in_games) + LEAST_GAP).max(2 * COMPARED / 3);
    Some(least <= alone.len() && same(&alone, &ask_alone(2)) >= least)
}
