//! Books: building, resuming, refusing, and the files that must always open.

use std::cell::Cell;
use std::fs;

use connect4_engine::solver::{Book, BookBuilder, BookError, Solver, SolverError, SolverOptions};
use connect4_engine::{Budget, Game, Host, Rules};

const FREE: &Budget = &Budget::new();
const VERSION_1: &[u8] = include_bytes!("samples/version-1.book");

fn assert_scores_are_the_solvers(book: &Book, game: &mut Game, solver: &mut Solver) {
    let expected =
        (!game.is_over() && game.ply() <= book.plies()).then(|| solver.solve(game, FREE).unwrap());
    assert_eq!(book.score(game), expected, "{game:?}");
    for column in game.legal_columns().iter().filter(|_| expected.is_some()) {
        game.play(column).unwrap();
        assert_scores_are_the_solvers(book, game, solver);
        game.undo();
    }
}

fn assert_right(book: &Book) {
    assert_scores_are_the_solvers(
        book,
        &mut Game::new(book.rules()),
        &mut Solver::new(book.rules()).unwrap(),
    );
    let sample: Vec<_> = book.sample(usize::MAX, 1).collect();
    assert_eq!(sample.len(), book.positions());
    assert!(sample.iter().all(|(game, score)| book.scores(game).as_ref() == Some(score)));
}

#[test]
fn a_book_has_every_unfinished_position_to_its_depth() {
    for (columns, rows, connect, plies) in
        [(5, 4, 4, 4), (4, 4, 3, 6), (3, 3, 3, 99), (2, 2, 1, 2), (4, 4, 4, 0)]
    {
        let builder = BookBuilder::new(Rules::new(columns, rows, connect).unwrap(), plies);
        assert_right(
            &builder
                .with_options(SolverOptions::new().with_threads(2))
                .build(FREE.host(), |_, _| {})
                .unwrap(),
        );
    }
}

#[test]
fn the_sample_of_version_1_opens() {
    let book = Book::from_bytes(VERSION_1.into()).unwrap();
    assert_eq!((book.rules(), book.plies()), (Rules::new(6, 4, 4).unwrap(), 3));
    assert_right(&book);
}

#[test]
fn a_stopped_build_of_version_1_continues() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("journal");
    fs::write(&journal, include_bytes!("samples/version-1.book.partial")).unwrap();
    let builder = BookBuilder::new(Rules::new(6, 4, 4).unwrap(), 3).with_journal(&journal);
    let mut kept = None;
    let book = builder.build(FREE.host(), |done, _| _ = kept.get_or_insert(done)).unwrap();
    assert_eq!((book.as_bytes(), kept), (VERSION_1, Some(30)));
}

#[test]
fn the_built_in_book_is_whole_and_has_the_published_first_moves() {
    let book = Book::from_bytes(Book::built_in().as_bytes().into()).unwrap();
    assert_eq!((book.rules(), book.plies()), (Rules::STANDARD, 8));
    assert!(book.as_bytes().len() < 1_000_000);
    let mut solver = Solver::new(Rules::STANDARD).unwrap();
    let scores = solver.score_columns(&Game::default(), FREE).unwrap();
    assert!(scores.iter().map(|score| score.unwrap().value()).eq([-2, -1, 0, 1, 0, -1, -2]));
    assert_eq!(solver.nodes(), 0);
}

#[test]
fn any_damage_is_refused() {
    for index in 0..VERSION_1.len() {
        let mut changed = VERSION_1.to_vec();
        changed[index] ^= 4;
        assert!(Book::from_bytes(changed).is_err(), "byte {index} changed");
        assert!(Book::from_bytes(VERSION_1[..index].into()).is_err(), "cut at {index}");
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("longer.book");
    fs::write(&path, [VERSION_1, b"\n"].concat()).unwrap();
    assert!(matches!(Book::open(path), Err(BookError::Damaged(_))));
}

#[test]
fn a_book_for_another_board_is_refused() {
    let options = SolverOptions::new().with_book(Book::from_bytes(VERSION_1.into()).unwrap());
    assert!(matches!(
        Solver::with_options(Rules::STANDARD, &options),
        Err(SolverError::WrongBook { .. })
    ));
}

#[test]
fn a_book_of_too_many_positions_is_refused_before_any_is_listed() {
    // Listing would notice the stop at once. By the counts of OEIS A212693, the standard board has
    // under 10 million positions within 12 plies and about 24 million within 13, without mirrors.
    let stop = std::sync::atomic::AtomicBool::new(true);
    let build = |plies| BookBuilder::new(Rules::STANDARD, plies).build(&stop, |_, _| {});
    assert!(matches!(build(12), Err(BookError::Stopped)));
    for plies in [13, 20] {
        let refusal = build(plies).unwrap_err().to_string();
        assert!(
            refusal.contains("at most 12 plies") && refusal.contains("20 million"),
            "{refusal}"
        );
    }
}

struct StopsAt30(Cell<usize>);

impl Host for StopsAt30 {
    fn should_stop(&self) -> bool {
        self.0.get() >= 30
    }
}

#[test]
fn a_stopped_build_with_a_torn_journal_resumes_to_the_same_book() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("journal");
    let rules = Rules::new(6, 4, 4).unwrap();
    let builder = BookBuilder::new(rules, 3).with_journal(&journal);
    let host = StopsAt30(Cell::new(0));
    assert!(matches!(builder.build(&host, |done, _| host.0.set(done)), Err(BookError::Stopped)));
    let bytes = fs::read(&journal).unwrap();
    fs::write(&journal, &bytes[..bytes.len() - 2]).unwrap();

    let deeper = BookBuilder::new(rules, 4).with_journal(&journal).build(FREE.host(), |_, _| {});
    assert!(matches!(deeper, Err(BookError::OtherBuild)));
    for is_complete in [false, true] {
        let mut first_report = None;
        let book = builder
            .build(FREE.host(), |done, total| _ = first_report.get_or_insert((done, total)))
            .unwrap();
        let (kept, total) = first_report.unwrap();
        assert!(
            if is_complete { kept == total } else { (29..=30).contains(&kept) },
            "{kept} of {total}"
        );
        assert_eq!(book.as_bytes(), VERSION_1);
    }
}

#[test]
fn a_journal_serves_one_build_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let builder = BookBuilder::new(Rules::new(4, 4, 4).unwrap(), 2);
    let builder = builder.with_journal(folder.path().join("book.partial"));
    let mut second = None;
    let start_another =
        |_, _| _ = second.get_or_insert_with(|| builder.build(FREE.host(), |_, _| {}));
    builder.build(FREE.host(), start_another).unwrap();
    assert!(matches!(second, Some(Err(BookError::InUse))));
}
