use connect4_coach::{Goal, Names, Reason, THEMES, ThemedPuzzle, Wish, attempt, solution};
use connect4_engine::puzzle::Puzzle;
use connect4_engine::solver::Solver;
use connect4_engine::{Budget, Column, Game, Outcome, Rules};

use crate::exercises::{confirm, tried};
use crate::oracle::Oracle;
use crate::{WorkClock, board, careless_game, game, reviewed, solver};

/// Follows the solution that `shower` shows. `judge` has proved other things, as after a reload.
fn follow(puzzle: &Puzzle, shower: &mut Solver, judge: &mut Solver) {
    let (mut game, budget) = (puzzle.game().clone(), Budget::new());
    let line = solution(shower, &game, &budget).unwrap();
    assert_eq!((line[0], line.len()), (puzzle.solution(), 2 * puzzle.win_in() - 1));
    for turn in line.chunks(2) {
        let attempted = attempt(judge, &game, turn[0], &budget).unwrap();
        assert_eq!((attempted.is_right, attempted.reply), (true, turn.get(1).copied()), "{game:?}");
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
        let attempted = attempt(&mut judge, &game, column, &budget).unwrap();
        assert_eq!((attempted.is_right, attempted.reply), (false, None));
    }
}

/// The outcome of each open column, by plain search.
fn outcomes(oracle: &mut Oracle, game: &Game) -> Vec<(Column, i16)> {
    let mut game = game.clone();
    game.legal_columns()
        .iter()
        .map(|column| (column, oracle.score_of(&mut game, column).signum()))
        .collect()
}

fn assert_has_one_right_move(oracle: &mut Oracle, puzzle: &ThemedPuzzle) {
    let outcomes = outcomes(oracle, &puzzle.game);
    let best = outcomes.iter().map(|&(_, outcome)| outcome).max().unwrap();
    let right: Vec<_> =
        outcomes.iter().filter(|(_, outcome)| *outcome == best).map(|it| it.0).collect();
    assert_eq!(right, [puzzle.column()], "{puzzle:?}");
    assert!(best >= i16::from(puzzle.task.goal != Goal::Defend), "{puzzle:?}");
}

#[test]
fn a_themed_puzzle_has_one_right_move_and_its_solution_is_accepted() {
    let (rules, host) = (board(5, 4), &WorkClock::standing());
    let (mut solver, mut oracle) = (solver(rules), Oracle::default());
    for (theme, is_defence) in [
        ("missed-win", false),
        ("missed-block", true),
        ("fork", false),
        ("fork", true),
        ("stack", false),
        ("zugzwang", false),
        ("deep", true),
    ] {
        let wish = Wish::new(Some(theme), is_defence).unwrap();
        let puzzles: Vec<_> =
            wish.puzzles(&mut solver, 1, host).take(4).map(Result::unwrap).collect();
        assert_eq!(puzzles.len(), 4, "{theme}");
        for puzzle in puzzles {
            assert!(wish.admits(puzzle.task));
            assert_has_one_right_move(&mut oracle, &puzzle);
            for column in puzzle.game.legal_columns().iter() {
                let trial =
                    puzzle.task.judge(Some(&mut solver), &puzzle.game, column, host).unwrap();
                assert_eq!(trial.is_right, column == puzzle.column(), "{puzzle:?} {column}");
            }
        }
    }
}

#[test]
fn a_mistake_becomes_a_puzzle_only_if_one_move_was_right() {
    let (rules, host) = (board(5, 4), &WorkClock::standing());
    let (mut solver, mut oracle, mut counts) = (solver(rules), Oracle::default(), [0, 0]);
    for seed in 0..60 {
        let review = reviewed(&careless_game(rules, seed), 4, &mut solver);
        for index in review.slips() {
            let puzzle = ThemedPuzzle::of_mistake(&review, index, &mut solver, host).unwrap();
            puzzle.iter().for_each(|puzzle| assert_has_one_right_move(&mut oracle, puzzle));
            counts[usize::from(puzzle.is_some())] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 5), "{counts:?}");
}

#[test]
fn a_board_without_puzzles_says_so() {
    let mut solver = solver(board(4, 1));
    let wish = Wish::new(Some("fork"), false).unwrap();
    assert_eq!(wish.puzzles(&mut solver, 1, &WorkClock::standing()).count(), 0);
}

#[test]
fn every_sentence_of_a_puzzle_by_theme_is_true() {
    let (mut solver, host) = (solver(Rules::STANDARD), &WorkClock::standing());
    let wishes =
        THEMES.iter().flat_map(|theme| [false, true].map(|it| Wish::new(Some(theme.word()), it)));
    for wish in wishes.flatten() {
        let puzzles: Vec<_> =
            wish.puzzles(&mut solver, 2, host).take(2).map(Result::unwrap).collect();
        assert_eq!(puzzles.len(), 2, "{wish:?}");
        for puzzle @ ThemedPuzzle { game, task, .. } in &puzzles {
            let answer = puzzle.answer(Names::NUMBERED);
            let compared =
                answer.split("Compare column ").nth(1).and_then(|rest| rest[..1].parse().ok());
            let reason =
                compared.and_then(|number| Reason::of(game, Column::from_number(number)?, None));
            let text = format!("{} {answer}", task.prompt(game, Names::NUMBERED));
            confirm(
                &text,
                game,
                puzzle.column(),
                &reason.map(|it| it.line).unwrap_or_default(),
                &mut solver,
            );
            for column in game.legal_columns().iter() {
                assert_eq!(
                    tried(*task, game, column, &mut solver).is_right,
                    column == puzzle.column(),
                    "{puzzle:?}"
                );
            }
        }
    }
}
