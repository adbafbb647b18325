use std::time::Duration;

use connect4_coach::{Advice, Analysis, Coach, Names, Worth};
use connect4_engine::{Budget, Column, Rules, Score};

use crate::exercises::confirm;
use crate::oracle::Oracle;
use crate::{WorkClock, board, careless_game, game, options, solver};

fn clock() -> WorkClock {
    WorkClock::stepping(Duration::from_millis(1))
}

#[test]
fn a_hint_is_a_proved_win_where_the_other_columns_are_out_of_reach() {
    let hint = Coach::new(options()).hint(&game(board(9, 7), "5152"), &clock()).unwrap();
    let score = hint.worth.and_then(Worth::score);
    assert!([4, 5].contains(&hint.column.number()) && score > Some(Score::DRAW), "{hint:?}");
}

#[test]
fn a_hint_on_a_small_board_is_a_best_move() {
    let (rules, mut oracle) = (Rules::new(4, 4, 3).unwrap(), Oracle::default());
    let coach = Coach::new(options());
    for moves in ["start", "1", "2", "14", "22", "141", "2233"] {
        let mut game = game(rules, moves);
        let hint = coach.hint(&game, &WorkClock::standing()).unwrap();
        let best = oracle.best_score(&mut game);
        assert_eq!(hint.worth, Some(Worth::Proved(Score::new(best))), "{moves}");
        assert_eq!(oracle.score_of(&mut game, hint.column), best, "{moves}");
    }
}

#[test]
fn without_the_solver_a_hint_is_a_guess_that_takes_a_win() {
    let game = game(Rules::STANDARD.with_seats(3).unwrap(), "123123123");
    let hint = Coach::new(options()).hint(&game, &clock()).unwrap();
    assert_eq!((hint.column.number(), hint.worth), (1, None));
}

#[test]
fn a_guess_is_no_column_that_is_proved_to_lose() {
    for (rules, has_estimate) in [(board(9, 9), true), (Rules::new(9, 9, 5).unwrap(), false)] {
        let mut worths = [Some(Worth::Proved(Score::new(-1))); 9];
        worths[0] = None;
        let analysis = Analysis::resumed(&game(rules, "start"), &worths);
        let hurried = WorkClock::stepping(Duration::from_millis(20));
        let hint = Coach::new(options()).hint_after(analysis, &hurried).unwrap();
        assert_eq!(hint.column.number(), 1);
        assert_eq!(hint.worth.map(Worth::is_sure), has_estimate.then_some(false));
    }
}

#[test]
fn the_steps_of_a_hint_name_the_idea_and_then_columns_that_hold_the_move() {
    for (moves, number, idea) in [
        ("272727", 2, "win right now"),
        ("41414", 4, "Block it"),
        ("4455", 3, "make a fork"),
        ("445", 6, "preparing a fork"),
        ("43246243233633", 7, "make a stack"),
        ("start", 4, "the most possible lines"),
    ] {
        let column = Column::from_number(number).unwrap();
        let advice =
            Advice::towards(&game(Rules::STANDARD, moves), column, Names::NUMBERED).unwrap();
        assert!(advice.idea.contains(idea) && !advice.idea.contains("column"), "{advice:?}");
        assert!(advice.place.len() == 3 && advice.place.contains(&column), "{advice:?}");
    }
}

#[test]
fn every_step_of_a_hint_is_true() {
    for (rules, games) in [(Rules::STANDARD, 40), (board(5, 5), 150), (board(6, 5), 60)] {
        let mut solver = solver(rules);
        for seed in 0..games {
            let mut before = careless_game(rules, seed);
            while before.undo().is_some() {
                for column in solver.best_columns(&before, &Budget::new()).unwrap().1.iter().take(2)
                {
                    let advice = Advice::towards(&before, column, Names::NUMBERED).unwrap();
                    confirm(
                        &format!("{} {}", advice.idea, advice.place_text()),
                        &before,
                        column,
                        &[],
                        &mut solver,
                    );
                }
            }
        }
    }
}
