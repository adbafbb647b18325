use connect4_coach::{attempt, solution};
use connect4_engine::puzzle::Puzzle;
use connect4_engine::solver::Solver;
use connect4_engine::{Budget, Outcome, Rules};

use crate::{board, game, solver};

/// Follows the solution that `shower` shows. `judge` has proved other things, as after a reload.
fn follow(puzzle: &Puzzle, shower: &mut Solver, judge: &mut Solver) {
    let (mut game, budget) = (puzzle.game().clone(), Budget::new());
    let line = solution(shower, &game, &budget).unwrap();
    assert_eq!((line[0], line.len()), (puzzle.solution(), 2 * puzzle.win_in() - 1));
    for turn in line.chunks(2) {
        let tried = attempt(judge, &game, turn[0], &budget).unwrap();
        assert_eq!((tried.is_right, tried.reply), (true, turn.get(1).copied()), "{game:?}");
        turn.iter().try_for_each(|&column| game.play(column).map(drop)).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome::Win(puzzle.game().to_move())));
}

#[test]
fn following_the_shown_solution_solves_every_puzzle() {
    for (rules, seeds) in [(Rules::STANDARD, 0..15), (board(6, 5), 0..15)] {
        let (mut shower, mut judge) = (solver(rules), solver(rules));
        for (win_in, seed) in (2..=5).flat_map(|moves| seeds.clone().map(move |seed| (moves, seed)))
        {
            let puzzle = Puzzle::generate(&mut shower, win_in, seed, &Budget::new()).unwrap();
            follow(&puzzle, &mut shower, &mut judge);
        }
    }
}

#[test]
fn a_puzzle_with_equal_defences_plays_the_one_that_it_shows_and_takes_no_other_first_move() {
    let (game, budget) = (game(Rules::STANDARD, "475445532446224367"), Budget::new());
    let (mut shower, mut judge) = (solver(game.rules()), solver(game.rules()));
    let puzzle = Puzzle::from_game(&mut shower, &game, &budget).unwrap();
    follow(&puzzle, &mut shower, &mut judge);
    for column in game.legal_columns().iter().filter(|&column| column != puzzle.solution()) {
        let tried = attempt(&mut judge, &game, column, &budget).unwrap();
        assert_eq!((tried.is_right, tried.reply), (false, None));
    }
}
