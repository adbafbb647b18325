use core::cell::Cell;
use std::collections::HashSet;

use connect4_notation::positions::parse_position;
use connect4_rules::{Evaluation, Host, Outcome, Seat, play_game};

use super::*;

/// A clock that passes a second in 50 looks, whatever the machine.
#[derive(Default)]
struct Hasty(Cell<Duration>);

impl Host for Hasty {
    fn now(&self) -> Duration {
        self.0.replace(self.0.get() + Duration::from_millis(20))
    }
}

fn level(number: u8, seed: u64) -> Level {
    let mut level = Level::new(number).unwrap();
    level.new_game(seed);
    level
}

fn column(number: u8, seed: u64, game: &Game) -> usize {
    let host = Hasty::default();
    level(number, seed).choose(game, &Budget::new().with_host(&host)).unwrap().column().number()
}

fn standard(moves: &str) -> Game {
    parse_position(moves, Rules::STANDARD).unwrap()
}

#[test]
fn there_are_eight_levels() {
    let levels: Vec<u8> = (0..=u8::MAX).filter(|&number| Level::new(number).is_some()).collect();
    assert_eq!(levels, [1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn no_level_misses_a_win_or_a_block() {
    let large = parse_position("1,2,1,2,1", Rules::new(20, 20, 4).unwrap()).unwrap();
    for (number, seed) in (1..=Level::MAX).flat_map(|number| (0..5).map(move |seed| (number, seed)))
    {
        assert_eq!(column(number, seed, &standard("12121")), 1);
        assert!([2, 6].contains(&column(number, seed, &standard("445533"))));
        assert_eq!(column(number, seed, &large), 1);
    }
}

#[test]
fn only_the_low_levels_overlook_an_open_pair() {
    let overlooks = |number| {
        (0..40).filter(|&seed| ![3, 6].contains(&column(number, seed, &standard("445")))).count()
    };
    assert!(overlooks(1) > 10);
    assert_eq!(overlooks(4), 0);
}

#[test]
fn the_seed_varies_the_games_and_repeats_them() {
    let play = |seed| {
        let mut game = Game::default();
        play_game(&mut game, &mut [level(2, 0), level(4, 0)], seed, &Budget::new()).unwrap();
        game
    };
    let games: Vec<Game> = (0..40).map(play).collect();
    assert_eq!(games[0], play(0));
    assert_eq!(games.iter().map(Game::moves).collect::<HashSet<_>>().len(), 40);
    let won = games.iter().filter(|game| game.outcome() == Some(Outcome::Win(Seat::SECOND)));
    assert!(won.count() >= 28);
}

#[test]
fn the_top_level_plays_the_solvers_move_on_one_board_after_another() {
    struct Frozen;
    impl Host for Frozen {
        fn now(&self) -> Duration {
            Duration::ZERO
        }
    }
    let budget = Budget::new().with_host(&Frozen);
    let mut top = level(8, 1);
    for game in [standard("55466554422442623"), Game::new(Rules::new(5, 4, 4).unwrap())] {
        let decision = top.choose(&game, &budget).unwrap();
        let (score, best) =
            Solver::new(game.rules()).unwrap().best_columns(&game, &budget).unwrap();
        assert!(best.contains(decision.column()));
        assert_eq!(decision.evaluation(), Some(Evaluation::Proven(score.outlook(&game))));
    }
}

#[test]
fn every_level_answers_in_about_a_second_where_no_search_could_finish() {
    let three_players = Rules::STANDARD.with_seats(3).unwrap();
    for (rules, uses_solver) in [
        (Rules::new(11, 10, 5).unwrap(), true),
        (Rules::new(26, 26, 6).unwrap(), false),
        (three_players, false),
    ] {
        assert_eq!(Level::uses_solver(rules), uses_solver);
        for number in 1..=Level::MAX {
            let host = Hasty::default();
            level(number, 1).choose(&Game::new(rules), &Budget::new().with_host(&host)).unwrap();
            assert!(host.now() < Duration::from_millis(1200), "level {number} on {rules}");
        }
    }
}

#[test]
fn on_a_large_board_a_level_beats_the_one_two_below() {
    for number in 3..Level::MAX {
        let wins = (0..20).filter(|&seed| {
            let mut players = [level(number - 2, 0), level(number, 0)];
            let mut game = Game::new(Rules::new(8, 7, 4).unwrap());
            play_game(&mut game, &mut players, seed, &Budget::new()).unwrap();
            game.outcome() == Some(Outcome::Win(Seat::SECOND))
        });
        assert!(wins.count() >= 13, "level {number}");
    }
}
