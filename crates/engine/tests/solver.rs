//! The solver's public questions. Its scores are checked against plain negamax in its unit tests.

use std::sync::atomic::AtomicBool;

use connect4_engine::notation::parse_position;
use connect4_engine::players::{Perfect, Random};
use connect4_engine::solver::{Solver, SolverError, SolverOptions, Verdict};
use connect4_engine::{
    Budget, Column, Game, Outcome, Outlook, Player, Rules, Score, Seat, play_game,
};

const FREE: &Budget = &Budget::new();

fn position(moves: &str) -> Game {
    parse_position(moves, Rules::STANDARD).unwrap()
}

fn bookless(rules: Rules, threads: usize) -> Solver {
    Solver::with_options(rules, &SolverOptions::new().without_book().with_threads(threads)).unwrap()
}

fn values(scores: Vec<Option<Score>>) -> Vec<i16> {
    scores.into_iter().map(|score| score.unwrap().value()).collect()
}

#[test]
fn all_questions_about_a_position_agree() {
    let game = position("55466554422442623");
    let mut solver = bookless(Rules::STANDARD, 1);
    assert_eq!(values(solver.score_columns(&game, FREE).unwrap()), [-4, 0, -4, -4, 0, -7, -12]);
    assert_eq!(values(solver.score_columns_weak(&game, FREE).unwrap()), [-1, 0, -1, -1, 0, -1, -1]);
    let (score, best) = solver.best_columns(&game, FREE).unwrap();
    assert_eq!((score, best.iter().map(Column::number).collect()), (Score::DRAW, vec![2, 5]));
    for (target, reached) in
        [(i16::MIN, true), (-1, true), (0, true), (1, false), (i16::MAX, false)]
    {
        assert_eq!(solver.reaches(&game, Score::new(target), FREE), Ok(reached));
    }
    let review = solver.review_move(&game, Column::from_number(6).unwrap(), FREE).unwrap();
    assert_eq!(
        (review.ply(), review.score().value(), review.verdict()),
        (18, -7, Verdict::Mistake)
    );
}

#[test]
fn verdicts_follow_the_change_of_outcome() {
    let verdict = |score, best| Verdict::of(Score::new(score), Score::new(best)).to_string();
    assert_eq!(
        [verdict(3, 3), verdict(1, 3), verdict(-5, -3)],
        ["best", "inaccuracy", "inaccuracy"]
    );
    assert_eq!([verdict(0, 3), verdict(-1, 0), verdict(-1, 1)], ["mistake", "mistake", "blunder"]);
}

#[test]
fn the_best_line_ends_as_the_outlook_says() {
    let mut solver = bookless(Rules::STANDARD, 1);
    for moves in ["445533", "55466554422442623", "554665544224426236", "5546655442244262317"] {
        let mut game = position(moves);
        let (mover, outlook) = (game.to_move(), solver.solve(&game, FREE).unwrap().outlook(&game));
        let line = solver.best_line(&game, FREE).unwrap();
        for &column in &line {
            game.play(column).unwrap();
        }
        let ending = match game.outcome().unwrap() {
            Outcome::Draw => Outlook::Draw,
            Outcome::Win(seat) if seat == mover => Outlook::Win(line.len().div_ceil(2)),
            Outcome::Win(_) => Outlook::Loss(line.len() / 2),
        };
        assert_eq!(ending, outlook, "{moves}");
    }
}

#[test]
fn a_finished_game_has_the_score_of_its_ending() {
    assert_eq!(bookless(Rules::STANDARD, 1).solve(&position("1212121"), FREE), Ok(Score::new(-18)));
}

#[test]
fn small_empty_boards_have_their_published_results_on_one_thread_or_several() {
    // Tromp's table: all are drawn, but for the second player's wins with the last disc.
    for (columns, rows, score) in [
        (4, 4, 0),
        (5, 4, 0),
        (6, 4, -1),
        (7, 4, 0),
        (8, 4, -1),
        (5, 5, 0),
        (6, 5, 0),
        (5, 6, 0),
        (4, 8, 0),
    ] {
        let rules = Rules::new(columns, rows, 4).unwrap();
        for threads in [1, 4] {
            assert_eq!(
                bookless(rules, threads).solve(&Game::new(rules), FREE),
                Ok(Score::new(score)),
                "{rules}"
            );
        }
    }
}

#[test]
fn a_stopped_solve_has_true_bounds_and_spoils_nothing() {
    let rules = Rules::new(8, 4, 4).unwrap();
    for threads in [1, 2] {
        let (game, mut solver) = (Game::new(rules), bookless(rules, threads));
        let raised = AtomicBool::new(true);
        for budget in [
            FREE.with_nodes(0),
            FREE.with_nodes(777),
            FREE.with_nodes(25_000),
            FREE.with_host(&raised),
        ] {
            let Err(SolverError::Stopped { bounds, .. }) = solver.solve(&game, &budget) else {
                panic!("{budget:?} sufficed")
            };
            assert!(bounds.contains(&Score::new(-1)), "{bounds:?}");
        }
        assert_eq!(solver.solve(&game, FREE), Ok(Score::new(-1)));
    }
}

#[test]
fn a_stop_after_the_score_is_known_says_that_the_moves_were_open() {
    // The book has this position's score, but not those after its moves.
    let game = connect4_engine::notation::parse_position("32164625", Rules::STANDARD).unwrap();
    let (mut solver, spent) = (Solver::new(Rules::STANDARD).unwrap(), FREE.with_nodes(0));
    assert_eq!(solver.solve(&game, &spent), Ok(Score::new(11)));
    let errors = [
        solver.best_columns(&game, &spent).unwrap_err(),
        solver.best_line(&game, &spent).unwrap_err(),
        solver.review_move(&game, game.moves()[0], &spent).unwrap_err(),
    ];
    for error in errors {
        let expected = "stopped before every move was judged; the position itself scores 11";
        assert_eq!(error.to_string(), expected);
    }
}

#[test]
fn what_cannot_be_solved_is_refused() {
    let refusal = |rules, options| Solver::with_options(rules, &options).unwrap_err().to_string();
    assert!(
        refusal(Rules::new(12, 10, 4).unwrap(), SolverOptions::new()).ends_with("12x10 needs 132")
    );
    assert!(
        refusal(Rules::STANDARD.with_seats(3).unwrap(), SolverOptions::new())
            .contains("two players")
    );
    assert!(
        refusal(Rules::STANDARD, SolverOptions::new().with_memory(usize::MAX))
            .contains("cannot give")
    );
    let other = Game::new(Rules::new(5, 4, 4).unwrap());
    assert!(matches!(
        bookless(Rules::STANDARD, 1).solve(&other, FREE),
        Err(SolverError::WrongRules { .. })
    ));
}

#[test]
fn perfect_wins_what_is_won_and_varies_with_the_seed() {
    let rules = Rules::new(6, 4, 4).unwrap();
    let mut perfect = Perfect::new(rules).unwrap();
    let mut other = Perfect::new(rules).unwrap();
    let mut games = Vec::new();
    for seed in [1, 2, 3, 1] {
        for opponent in [&mut other as &mut dyn Player, &mut Random::new()] {
            let mut game = Game::new(rules);
            play_game(&mut game, &mut [opponent, &mut perfect], seed, FREE).unwrap();
            assert_eq!(game.outcome(), Some(Outcome::Win(Seat::SECOND)));
            games.push(game);
        }
    }
    assert_eq!(games[0].ply(), 24);
    assert_ne!(games[0], games[2]);
    assert_eq!(games[..2], games[6..]);
}
