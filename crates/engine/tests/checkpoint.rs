//! Solves that are stopped, and go on from their checkpoints in a new solver.

use std::fs;
use std::path::Path;

use connect4_engine::notation::parse_position;
use connect4_engine::solver::{CheckpointError, Solver, SolverOptions};
use connect4_engine::{Budget, Game, Rules};

/// The empty 6x6 board, stopped partway. The second player wins it with the last disc.
const VERSION_1: &[u8] = include_bytes!("samples/version-1.checkpoint");

/// A middle game on a board of two words.
const WIDE: &str = "9915476969946632454914";

fn position(columns: usize, rows: usize, moves: &str) -> Game {
    parse_position(moves, Rules::new(columns, rows, 4).unwrap()).unwrap()
}

fn solver(game: &Game, threads: usize) -> Solver {
    let options = SolverOptions::new().without_book().with_memory(8 << 20).with_threads(threads);
    Solver::with_options(game.rules(), &options).unwrap()
}

/// The proofs that were restored, and the score if `nodes` were enough for it.
fn go_on(path: &Path, game: &Game, threads: usize, nodes: u64) -> (u64, Option<i16>) {
    let mut solver = solver(game, threads);
    let restored = solver.keep_checkpoint(path, game).unwrap().restored();
    let score = solver.solve(game, &Budget::new().with_nodes(nodes));
    (restored, score.ok().map(|score| score.value()))
}

#[test]
fn short_runs_add_up_to_a_solve_that_none_could_finish() {
    for (game, threads) in [(position(7, 5, "start"), 1), (position(9, 7, WIDE), 2)] {
        let mut whole = solver(&game, 1);
        let score = whole.solve(&game, &Budget::new()).unwrap().value();
        let (file, share) = (tempfile::NamedTempFile::new().unwrap(), whole.nodes() / 3);
        let mut runs = (0..40).map(|_| go_on(file.path(), &game, threads, share).1);
        assert_eq!(runs.next(), Some(None));
        assert_eq!(runs.find_map(|score| score), Some(score));
    }
}

#[test]
fn version_1_opens_whole_and_damage_costs_only_its_own_record() {
    let (game, file) = (position(6, 6, "start"), tempfile::NamedTempFile::new().unwrap());
    let header = VERSION_1.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    let records = (VERSION_1.len() - header) as u64 / 32;
    let mut flipped = VERSION_1.to_vec();
    flipped[header + 25] ^= 1;
    let torn = &VERSION_1[..VERSION_1.len() - 9];
    for (bytes, intact) in
        [(VERSION_1, records), (&flipped, records - 1), (torn, records - 1), (&VERSION_1[..5], 0)]
    {
        fs::write(&file, bytes).unwrap();
        assert_eq!(go_on(file.path(), &game, 1, u64::MAX), (intact, Some(-1)));
        assert_eq!(go_on(file.path(), &game, 1, 0).1, Some(-1), "what was added is readable");
    }
}

#[test]
fn any_other_file_is_refused_and_left_alone() {
    let (game, file) = (position(7, 6, "1234"), tempfile::NamedTempFile::new().unwrap());
    let open = |contents: &str| {
        fs::write(&file, contents).unwrap();
        let opened = solver(&game, 1).keep_checkpoint(&file, &game);
        assert_eq!(fs::read_to_string(&file).unwrap(), contents);
        opened.err()
    };
    use CheckpointError::*;
    assert!(open("connect4-checkpoint 1 7 6 4 3214\n").is_none(), "the board is the same");
    assert!(matches!(open("connect4-checkpoint 1 7 6 4 2143\n"), Some(OtherPosition(_))));
    assert!(matches!(open("connect4-checkpoint 1 7 6 5 1234\n"), Some(OtherRules(_))));
    assert!(matches!(open("connect4-checkpoint 2\n"), Some(UnknownVersion(2))));
    for other in ["1234", "1234\n", "connect4-checkpoint 1 7 6\n", &"x".repeat(5000)] {
        assert!(matches!(open(other), Some(NotACheckpoint)));
    }
}
