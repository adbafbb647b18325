use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use connect4_notation::positions::{format_position, parse_position};
use connect4_rules::Rules;

use super::candidates::successors;
use super::*;
use crate::SolverOptions;

fn solver(rules: Rules) -> Solver {
    Solver::with_options(rules, &SolverOptions::new().with_memory(4 << 20)).unwrap()
}

/// By trying every move, without the solver.
fn forces_win(game: &Game, column: Column, moves: usize) -> bool {
    let mut game = game.clone();
    game.play(column).unwrap();
    if let Some(outcome) = game.outcome() {
        return outcome.winner().is_some();
    }
    moves > 1
        && successors(&game).all(|(_, reply)| {
            reply.legal_columns().iter().any(|next| forces_win(&reply, next, moves - 1))
        })
}

fn winning_within(game: &Game, moves: usize) -> Vec<Column> {
    game.legal_columns().iter().filter(|&column| forces_win(game, column, moves)).collect()
}

#[test]
fn puzzles_are_varied_and_as_long_as_asked() {
    let mut solver = solver(Rules::STANDARD);
    let mut seen = HashSet::new();
    for (seed, win_in) in (0..20).zip([1, 2, 3, 4].into_iter().cycle()) {
        let puzzle = Puzzle::generate(&mut solver, win_in, seed, &Budget::new()).unwrap();
        let game = puzzle.game();
        assert_eq!(winning_within(game, win_in), [puzzle.solution()], "{game:?}");
        assert!(win_in == 1 || winning_within(game, win_in - 1).is_empty(), "{game:?}");
        assert!(game.winning_columns(game.rules().seat_after(game.to_move())).is_empty());
        assert_eq!(Puzzle::from_game(&mut solver, game, &Budget::new()).unwrap(), puzzle);
        assert!(seen.insert(format_position(game)));
    }
}

#[test]
fn no_other_move_wins_however_slowly() {
    let mut solver = solver(Rules::new(4, 4, 3).unwrap());
    for seed in 0..20 {
        let puzzle = Puzzle::generate(&mut solver, 2, seed, &Budget::new()).unwrap();
        assert_eq!(winning_within(puzzle.game(), 8), [puzzle.solution()]);
    }
}

#[test]
fn a_seed_gives_one_puzzle_whatever_the_solver_has_seen() {
    let mut solver = solver(Rules::STANDARD);
    let mut generate = || Puzzle::generate(&mut solver, 5, 1, &Budget::new()).unwrap();
    assert_eq!(generate(), generate());
}

#[test]
fn impossible_lengths_are_refused() {
    let mut solver = solver(Rules::new(3, 3, 3).unwrap());
    for win_in in [0, 6, usize::MAX] {
        let result = Puzzle::generate(&mut solver, win_in, 0, &Budget::new());
        assert!(matches!(result, Err(PuzzleError::NotFound(length)) if length == win_in));
    }
}

#[test]
fn a_position_with_two_winning_moves_is_no_puzzle() {
    let rules = Rules::new(5, 1, 2).unwrap();
    let game = parse_position("31", rules).unwrap();
    let error = Puzzle::from_game(&mut solver(rules), &game, &Budget::new()).unwrap_err();
    assert!(matches!(error, PuzzleError::WinningMoves(2..)), "{error}");
}

#[test]
fn the_budget_covers_the_whole_search() {
    let stop = AtomicBool::new(true);
    for budget in [Budget::new().with_nodes(100), Budget::new().with_host(&stop)] {
        let result = Puzzle::generate(&mut solver(Rules::STANDARD), 9, 0, &budget);
        assert!(matches!(result, Err(PuzzleError::Stopped)));
    }
}

#[test]
fn a_search_for_an_impossible_puzzle_can_be_stopped() {
    let stop = AtomicBool::new(true);
    for budget in [Budget::new().with_host(&stop), Budget::new().with_time(Duration::ZERO)] {
        let result = Puzzle::generate(&mut solver(Rules::STANDARD), 0, 1, &budget);
        assert!(matches!(result, Err(PuzzleError::Stopped)));
    }
}
