//! The solver against plain negamax on the grid, on every instruction set of this processor.

use std::collections::HashMap;

use connect4_rules::{Budget, Column, Game, Outcome, Rng, Rules};

use super::cpu::InstructionSet;
use super::{Solver, SolverError, SolverOptions};

/// Tries every move, with no pruning. `scores` is by each column's discs.
fn negamax(
    game: &mut Game,
    scores: &mut HashMap<Vec<u32>, i16>,
    visit: &mut impl FnMut(&Game, i16),
) -> i16 {
    match game.outcome() {
        Some(Outcome::Win(_)) => return -(((game.rules().cells() + 2 - game.ply()) / 2) as i16),
        Some(Outcome::Draw) => return 0,
        None => {}
    }
    let stack = |column: Column| {
        (0..)
            .map_while(|row| game.board().disc(column, row))
            .fold(1, |bits, seat| bits * 2 + seat.index() as u32)
    };
    let key: Vec<u32> = game.rules().all_columns().map(stack).collect();
    if let Some(&score) = scores.get(&key) {
        return score;
    }
    let mut best = i16::MIN;
    for column in game.legal_columns().iter() {
        game.play(column).unwrap();
        best = best.max(-negamax(game, scores, visit));
        game.undo();
    }
    scores.insert(key, best);
    visit(game, best);
    best
}

/// A solver for each instruction set, and one with the smallest table that the board allows.
fn solvers(rules: Rules) -> Vec<Solver> {
    let options = SolverOptions::new().without_book().with_memory(1 << 20);
    let Err(SolverError::TooLittleMemory { needed, .. }) =
        Solver::with_options(rules, &options.clone().with_memory(0))
    else {
        panic!("a table of no bytes was accepted");
    };
    let mut all = vec![options.clone().with_memory(needed)];
    for (_, instructions) in InstructionSet::available() {
        all.push(options.clone());
        all.last_mut().unwrap().instructions = instructions;
    }
    all.iter().map(|options| Solver::with_options(rules, options).unwrap()).collect()
}

/// Checks `game` and every position that can follow it, and counts them.
fn check_all_from(mut game: Game, solvers: &mut [Solver]) -> usize {
    let mut scores = HashMap::new();
    let mut positions = Vec::new();
    negamax(&mut game, &mut scores, &mut |game, score| {
        positions.push((game.moves().to_vec(), score))
    });
    // Parents first, or each would find all its children in the table.
    for (moves, score) in positions.iter().rev() {
        let game = Game::from_moves(game.rules(), moves.iter().copied()).unwrap();
        for solver in &mut *solvers {
            assert_eq!(solver.solve(&game, &Budget::new()).unwrap().value(), *score, "{game:?}");
        }
    }
    positions.len()
}

fn check_whole_boards(boards: &[(usize, usize, usize)]) {
    for &(columns, rows, connect) in boards {
        let rules = Rules::new(columns, rows, connect).unwrap();
        let positions = check_all_from(Game::new(rules), &mut solvers(rules));
        println!("{rules}: {positions} positions");
    }
}

#[test]
fn every_position_of_small_boards() {
    check_whole_boards(&[
        (1, 1, 1),
        (1, 9, 2),
        (9, 1, 3),
        (3, 3, 2),
        (4, 3, 3),
        (3, 4, 3),
        (3, 5, 4),
        (4, 4, 4),
        (5, 2, 5),
    ]);
}

#[test]
#[ignore = "takes a minute; `cargo xtask ci solver` runs it"]
fn every_position_of_larger_boards() {
    check_whole_boards(&[
        (4, 4, 3),
        (5, 3, 3),
        (4, 5, 3),
        (5, 3, 5),
        (3, 6, 5),
        (3, 7, 4),
        (6, 3, 4),
        (4, 5, 4),
        (5, 4, 4),
    ]);
}

/// A game with `empty` cells left, in which both sides avoided making a line wherever they could.
fn ending(rules: Rules, empty: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules);
    while game.ply() + empty < rules.cells() {
        let mut quiet = game.legal_columns();
        game.winning_columns(game.to_move()).iter().for_each(|column| quiet.remove(column));
        let blocks = game.winning_columns(rules.seat_after(game.to_move()));
        let block = blocks.iter().find(|&column| quiet.contains(column));
        let Some(column) = block.or_else(|| rng.pick(quiet)) else { break };
        game.play(column).unwrap();
    }
    game
}

#[test]
fn endings_of_boards_of_every_shape() {
    let mut rng = Rng::new(2);
    // The standard board, then boards of exactly 64 and 128 bits, tall ones and wide ones.
    let mut boards = vec![
        (7, 6, 4),
        (8, 7, 4),
        (4, 15, 4),
        (16, 3, 4),
        (8, 15, 6),
        (16, 7, 6),
        (2, 26, 4),
        (26, 3, 5),
        (4, 26, 4),
        (12, 6, 4),
        (10, 10, 4),
        (8, 8, 4),
    ];
    boards.extend((0..30).map(|_| (3 + rng.below(9), 3 + rng.below(8), 3 + rng.below(4))));
    let mut checked = 0;
    for (columns, rows, connect) in boards {
        let Ok(rules) = Rules::new(columns, rows, connect) else { continue };
        let mut solvers = solvers(rules);
        let near_the_end = |game: &Game| rules.cells() - game.ply() <= 12;
        let endings: Vec<Game> = (0..40)
            .map(|_| ending(rules, 9 + rng.below(4), &mut rng))
            .filter(near_the_end)
            .collect();
        checked += endings
            .into_iter()
            .take(6)
            .map(|game| check_all_from(game, &mut solvers))
            .sum::<usize>();
    }
    assert!(checked > 20_000, "only {checked} positions were checked");
}

#[test]
fn openings_score_the_same_on_any_instructions_table_and_threads() {
    let mut rng = Rng::new(3);
    for (columns, rows, empty) in [(7, 6, 27), (6, 5, 26), (9, 7, 25)] {
        let rules = Rules::new(columns, rows, 4 + columns / 9).unwrap();
        let mut solvers = solvers(rules);
        let options = SolverOptions::new().without_book();
        solvers[0] = Solver::with_options(rules, &options.clone().with_memory(1 << 14)).unwrap();
        solvers.push(Solver::with_options(rules, &options.with_threads(3)).unwrap());
        for _ in 0..12 {
            let game = ending(rules, empty, &mut rng);
            let scores: Vec<_> = solvers
                .iter_mut()
                .map(|solver| solver.solve(&game, &Budget::new()).unwrap())
                .collect();
            assert!(scores.iter().all(|&score| score == scores[0]), "{scores:?} for {game:?}");
        }
    }
}

/// Only large proofs are rehearsed and reconsidered. The results are John Tromp's.
#[test]
fn empty_boards_have_their_published_results_alone_and_with_threads() {
    for (columns, rows, score) in [(8, 4, -1), (7, 5, 0), (6, 6, -1), (5, 8, 0), (6, 7, 1)] {
        let rules = Rules::new(columns, rows, 4).unwrap();
        for threads in [1, 3] {
            let options =
                SolverOptions::new().without_book().with_memory(8 << 20).with_threads(threads);
            let mut solver = Solver::with_options(rules, &options).unwrap();
            assert_eq!(
                solver.solve(&Game::new(rules), &Budget::new()).unwrap().value(),
                score,
                "{rules}"
            );
        }
    }
}

#[test]
fn a_limit_on_nodes_holds_while_the_root_is_rehearsed() {
    let rules = Rules::new(9, 7, 4).unwrap();
    for limit in [100, 5000, 50_000] {
        let mut solver = Solver::new(rules).unwrap();
        let result = solver.solve_weak(&Game::new(rules), &Budget::new().with_nodes(limit));
        assert!(matches!(result, Err(SolverError::Stopped { .. })));
        assert!((limit..limit + 30).contains(&solver.nodes()), "{} of {limit}", solver.nodes());
    }
}

#[test]
fn a_processor_that_always_has_vectors_uses_them() {
    let names: Vec<_> = InstructionSet::available().map(|(name, _)| name).collect();
    assert_eq!(names.contains(&"neon"), cfg!(target_arch = "aarch64"), "{names:?}");
}

/// Any change to the search, its tables or its move ordering shows here. A change that means to
/// alter the tree brings the new counts with it, and any other must leave them as they are.
#[test]
fn node_counts_sign_the_search() {
    let signatures = [
        (7, 6, "32164625", 540),
        (7, 6, "274552224131661", 3_012),
        (7, 6, "4453626", 99_080),
        (6, 5, "2513", 22_820),
        (8, 7, "4688623354213244576115", 21_087),
        (9, 7, "91672387628975186156376982", 37_098),
    ];
    for (columns, rows, moves, nodes) in signatures {
        let rules = Rules::new(columns, rows, 4).unwrap();
        let game = connect4_notation::positions::parse_position(moves, rules).unwrap();
        for (name, instructions) in InstructionSet::available() {
            let mut options = SolverOptions::new().without_book();
            options.instructions = instructions;
            let mut solver = Solver::with_options(rules, &options).unwrap();
            solver.solve(&game, &Budget::new()).unwrap();
            assert_eq!(solver.nodes(), nodes, "{moves} on {rules} with {name}");
        }
    }
}
