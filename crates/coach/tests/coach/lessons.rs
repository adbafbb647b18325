use connect4_coach::{Goal, Kind, LESSONS, Lesson, Names, Step};
use connect4_engine::solver::Solver;
use connect4_engine::{Budget, Column, Game, Outcome, Rules, Score};

use crate::checker::{Finding, Scene};
use crate::exercises::{assert_marked, confirm, tried};
use crate::{WorkClock, numbers, solver};

/// Tries every move of a step, and goes on from each right one. Gives the number of wrong moves.
fn play_every_way(step: &Step, game: &Game, solver: &mut Solver) -> usize {
    let mut wrong = 0;
    for column in game.legal_columns().iter() {
        let (trial, next) = (tried(step.task, game, column, solver), game.after(column).unwrap());
        match (trial.is_right, trial.reply) {
            (false, _) => wrong += 1,
            (true, Some(reply)) => drop(play_every_way(step, &next.after(reply).unwrap(), solver)),
            (true, None) => check_closing(step, &next, solver),
        }
    }
    wrong
}

fn check_closing(step: &Step, end: &Game, solver: &mut Solver) {
    let (closing, moves) = (step.closing(end, Names::NUMBERED), numbers(end.moves()));
    let mut scene = Scene::of_game(end.rules(), &moves, Some(solver), u64::MAX).unwrap();
    scene.turn_to(step.game().ply()).unwrap();
    assert_eq!(scene.read(&closing.text), Ok(Finding::Confirmed), "{moves:?}");
    assert_marked(&scene.subject.map(|(_, cells)| cells).unwrap_or_default(), &closing);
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
    line.iter().try_for_each(|&column| played.play(column).map(drop)).unwrap();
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
}

#[test]
fn every_sentence_of_a_lesson_is_true_and_every_wrong_move_is_shown_however_it_is_played() {
    let (mut solver, mut wrong) = (solver(Rules::STANDARD), 0);
    for step in LESSONS.iter().flat_map(|lesson| lesson.steps) {
        let (game, prompt) = (step.game(), step.prompt());
        for answer in step.answers.iter().filter_map(|&number| Column::from_number(number)) {
            assert_marked(&confirm(&prompt.text, &game, answer, &[], &mut solver), &prompt);
        }
        wrong += play_every_way(step, &game, &mut solver);
    }
    assert_eq!(wrong, 125);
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
fn every_reason_but_a_deep_one_has_a_lesson() {
    assert!(Kind::ALL.iter().all(|&kind| Lesson::against(kind).is_some() == (kind != Kind::Deep)));
}
