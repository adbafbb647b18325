//! Books that hold bounds: those gathered from checkpoints, and the built-in ones of large boards.

use std::fs;
use std::path::PathBuf;

use connect4_engine::solver::{Book, BookBuilder, BookError, Solver, SolverError, SolverOptions};
use connect4_engine::{Budget, Game, Rules, Score};

const FREE: &Budget = &Budget::new();
/// Gathered to 4 plies from `version-1.checkpoint`, which is an unfinished solve of 6x6.
const VERSION_2: &[u8] = include_bytes!("samples/version-2.book");
const CHECKPOINT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/version-1.checkpoint");

fn board(columns: usize, rows: usize) -> Rules {
    Rules::new(columns, rows, 4).unwrap()
}

fn gather(rules: Rules, plies: usize, path: impl Into<PathBuf>) -> Result<Book, BookError> {
    BookBuilder::new(rules, plies).gather(&[path.into()], FREE.host())
}

fn assert_bounds_hold(book: &Book) {
    let mut solver = Solver::new(book.rules()).unwrap();
    let sample: Vec<_> = book.sample(usize::MAX, 1).collect();
    assert_eq!(sample.len(), book.positions());
    for (game, scores) in sample {
        assert!(scores.contains(&solver.solve(&game, FREE).unwrap()), "{game:?}");
    }
}

#[test]
fn the_sample_of_version_2_opens_and_is_what_its_checkpoint_proves() {
    let book = Book::from_bytes(VERSION_2.into()).unwrap();
    assert_eq!((book.rules(), book.plies(), book.as_bytes()[14]), (board(6, 6), 4, 2));
    assert_bounds_hold(&book);
    assert_eq!(gather(board(6, 6), 4, CHECKPOINT).unwrap().as_bytes(), VERSION_2);
}

#[test]
fn a_weak_solve_gives_a_book_that_says_who_wins_and_leaves_the_rest_to_the_search() {
    let (game, file) = (Game::new(board(8, 4)), tempfile::NamedTempFile::new().unwrap());
    let mut solver = Solver::new(game.rules()).unwrap();
    solver.keep_checkpoint(file.path(), &game).unwrap();
    solver.solve_weak(&game, FREE).unwrap();
    let book = gather(game.rules(), 3, file.path()).unwrap();
    assert_bounds_hold(&book);

    let options = SolverOptions::new().with_book(book);
    let mut solver = Solver::with_options(game.rules(), &options).unwrap();
    assert_eq!(solver.score_columns_weak(&game, FREE).unwrap(), [Some(Score::new(-1)); 8]);
    assert_eq!(solver.nodes(), 0);
    let stopped = solver.solve(&game, &Budget::new().with_nodes(0));
    assert!(
        matches!(stopped, Err(SolverError::Stopped { bounds, .. }) if bounds.end().value() == -1)
    );
    // The second player wins with the last disc.
    assert_eq!(solver.solve(&game, FREE).unwrap().value(), -1);
}

#[test]
fn a_checkpoint_that_cannot_serve_is_refused_by_name() {
    let refusal = gather(board(7, 7), 4, CHECKPOINT).unwrap_err().to_string();
    assert!(refusal.contains("version-1.checkpoint") && refusal.contains("6x6"), "{refusal}");
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(matches!(gather(board(6, 6), 4, file.path()), Err(BookError::Checkpoint(..))));
    fs::write(file.path(), "connect4-checkpoint 1 6 6 4 start\n").unwrap();
    assert!(matches!(gather(board(6, 6), 4, file.path()), Err(BookError::NothingProved(4))));
}

#[test]
fn the_built_in_books_are_whole_and_agree_with_the_published_results() {
    // By John Tromp and Christophe Steininger: the ply at which the first (+) or second player wins.
    let published: [(usize, usize, i16); _] = [
        (10, 4, -40),
        (11, 4, -44),
        (12, 4, -48),
        (9, 5, 41),
        (10, 5, 47),
        (8, 6, -48),
        (7, 7, 0),
        (8, 7, 53),
        (7, 8, 55),
        (6, 9, 53),
    ];
    let unpublished = [(4, 14, 0), (5, 14, 0)];
    for (columns, rows, ply) in published.into_iter().chain(unpublished) {
        let rules = board(columns, rows);
        let book = Book::from_bytes(Book::built_in_for(rules).unwrap().as_bytes().into()).unwrap();
        let score = Score::new(ply.signum() * (rules.cells() as i16 + 2 - ply.abs()) / 2);
        assert!(book.scores(&Game::new(rules)).unwrap().contains(&score), "{rules}");
        let mut solver = Solver::new(rules).unwrap();
        let winner = solver.solve_weak(&Game::new(rules), &Budget::new().with_nodes(0)).unwrap();
        assert_eq!(winner.value(), ply.signum(), "{rules}");
    }
}
