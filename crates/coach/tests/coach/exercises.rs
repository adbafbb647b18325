//! What is said in an exercise, to right and to wrong moves.

use connect4_coach::{Comment, Goal, Kind, Names, Task, Trial};
use connect4_engine::solver::Solver;
use connect4_engine::{Column, Game, Rules};

use crate::checker::{Finding, Scene};
use crate::{WorkClock, board, careless_game, game, numbers, reviewed, solver};

/// Checks `text` about a move, and gives the cells that it speaks of.
pub fn confirm(
    text: &str,
    before: &Game,
    column: Column,
    line: &[Column],
    solver: &mut Solver,
) -> Vec<[usize; 2]> {
    let moves = numbers(before.moves());
    let mut scene =
        Scene::of_move(before.rules(), &moves, column.number(), Some(solver), u64::MAX).unwrap();
    scene.line = numbers(line);
    assert_eq!(scene.read(text), Ok(Finding::Confirmed), "{moves:?} {column}: {text}");
    scene.subject.map(|(_, cells)| cells).unwrap_or_default()
}

pub fn assert_marked(cells: &[[usize; 2]], Comment { text, showing }: &Comment) {
    let marks = showing.threats.iter().chain(&showing.lines);
    assert!(
        cells.iter().all(|&cell| marks.clone().any(|it| it.square.numbers() == cell)),
        "{text} {showing:?}"
    );
}

/// Judges a move, and checks the answer: each sentence, and that the board shows what is wrong.
pub fn tried(task: Task, before: &Game, column: Column, solver: &mut Solver) -> Trial {
    let trial = task.judge(Some(solver), before, column, &WorkClock::standing()).unwrap();
    let comment = trial.comment(Names::NUMBERED);
    let line = trial.refutation().map_or(&[][..], |reason| &reason.line);
    assert_marked(&confirm(&comment.text, before, column, line, solver), &comment);
    let is_shown = comment.showing != Default::default();
    assert_eq!(
        is_shown,
        !trial.is_right && !before.after(column).unwrap().is_over(),
        "{before:?} {column}: {comment:?}"
    );
    trial
}

#[test]
fn every_answer_to_every_move_that_corrects_a_mistake_is_true() {
    for (rules, games) in [(Rules::STANDARD, 6), (board(5, 5), 60), (board(6, 5), 20)] {
        let mut solver = solver(rules);
        for seed in 0..games {
            let review = reviewed(&careless_game(rules, 1000 + seed), 8, &mut solver);
            for index in 0..review.game().ply() {
                let Some(reason) = review.reason(index) else { continue };
                let (before, task) = (review.before(index), Task::correcting(&reason));
                let columns = before.legal_columns();
                let right: Vec<_> = columns
                    .iter()
                    .filter(|&it| tried(task, &before, it, &mut solver).is_right)
                    .collect();
                assert!(!right.contains(&reason.column), "{before:?} {reason:?}");
                let better = reason.better.first().unwrap();
                assert!(right.contains(&better), "{before:?} {reason:?}");
                confirm(&task.prompt(&before, Names::NUMBERED), &before, better, &[], &mut solver);
            }
        }
    }
}

#[test]
fn a_move_that_only_delays_the_loss_is_told_so() {
    let (before, mut solver) = (game(Rules::STANDARD, "31345351227112"), solver(Rules::STANDARD));
    let task = Task { theme: Kind::Fork, goal: Goal::Defend };
    let trial = tried(task, &before, Column::from_number(5).unwrap(), &mut solver);
    assert_eq!(
        trial.comment(Names(["Red", "Yellow"])).text,
        "That is the best defence, but it only delays the loss: with perfect play, Yellow wins in 3 moves."
    );
}
