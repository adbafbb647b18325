use connect4_coach::{Goal, Kind, LESSONS, Lesson, Step, threats};
use connect4_engine::solver::Solver;
use connect4_engine::{Budget, Column, Game, Outcome, Rules, Score};

use crate::{WorkClock, solver};

/// Each "column C, row R" of a text.
fn named_cells(text: &str) -> Vec<[usize; 2]> {
    let digit = |text: &str| text.get(..1)?.parse().ok();
    let cell = |rest: &str| Some([digit(rest)?, digit(rest.get(1..)?.strip_prefix(", row ")?)?]);
    text.split("column ").skip(1).filter_map(cell).collect()
}

fn cells_of_threats(game: &Game) -> Vec<[usize; 2]> {
    threats(game).iter().map(|threat| threat.square.numbers()).collect()
}

fn check(step: &Step, solver: &mut Solver) {
    let (game, host) = (step.game(), &WorkClock::standing());
    let scores = solver.score_columns(&game, &Budget::new()).unwrap();
    let is_right =
        |&column: &Column| step.task.judge(Some(solver), &game, column, host).unwrap().is_right;
    let right: Vec<_> = game.legal_columns().iter().filter(is_right).map(Column::number).collect();
    assert_eq!(right, step.answers, "{step:?}");

    // By the solver alone, every answer is better than every other move.
    let score_of = |is_answer: bool| {
        let columns = (1..)
            .zip(&scores)
            .filter(move |(number, _)| step.answers.contains(number) == is_answer);
        columns.filter_map(|(_, &score)| score)
    };
    let (worst_answer, best_other) =
        (score_of(true).min().unwrap(), score_of(false).max().unwrap());
    assert!(worst_answer > best_other, "{step:?}");
    if step.task.goal == Goal::Outlast || step.task.theme == Kind::Deep {
        assert!(worst_answer > Score::DRAW && best_other <= Score::DRAW, "{step:?}");
    }

    let line = step.task.solution(Some(solver), &game, host).unwrap();
    let mut played = game.clone();
    played.play(line[0]).unwrap();
    assert!(
        named_cells(step.prompt).iter().all(|cell| cells_of_threats(&game).contains(cell)),
        "{step:?}"
    );
    assert!(
        named_cells(step.point).iter().all(|cell| cells_of_threats(&played).contains(cell)),
        "{step:?}"
    );
    line[1..].iter().try_for_each(|&column| played.play(column).map(drop)).unwrap();
    if step.task.goal != Goal::Defend {
        assert_eq!(played.outcome(), Some(Outcome::Win(game.to_move())), "{step:?}");
        let length =
            [(Kind::MissedWin, 1), (Kind::Fork, 3), (Kind::Stack, 3), (Kind::ForcingRun, 5)];
        assert!(
            length.iter().all(|&(theme, plies)| theme != step.task.theme || line.len() == plies),
            "{step:?}"
        );
    }
}

#[test]
fn the_solver_confirms_every_step_of_every_lesson() {
    let mut solver = solver(Rules::STANDARD);
    LESSONS.iter().flat_map(|lesson| lesson.steps).for_each(|step| check(step, &mut solver));
    assert_eq!(named_cells("in column 2, row 1 and column 5 or column 6, row 3"), [[2, 1], [6, 3]]);
}

#[test]
fn the_lessons_on_rows_are_won_on_those_rows() {
    let mut solver = solver(Rules::STANDARD);
    for (id, seat, parity) in [("odd", 1, 1), ("even", 2, 0)] {
        for step in Lesson::named(id).unwrap().steps {
            let mut game = step.game();
            assert_eq!(game.to_move().number(), seat);
            let line =
                step.task.solution(Some(&mut solver), &game, &WorkClock::standing()).unwrap();
            let last = line.iter().map(|&column| game.play(column).unwrap()).last().unwrap();
            assert_eq!((last.row() + 1) % 2, parity, "{step:?}");
        }
    }
}

#[test]
fn every_short_reason_has_a_lesson() {
    assert!(Kind::ALL.iter().all(|&kind| Lesson::against(kind).is_some() == (kind != Kind::Deep)));
}
