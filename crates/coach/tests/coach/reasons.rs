use std::collections::BTreeSet;

use connect4_coach::{Analysis, Kind, Names, Reason, threats};
use connect4_engine::solver::{Solver, Verdict};
use connect4_engine::{Budget, Column, Game, Rules};

use crate::checker::{Claim, Finding};
use crate::{board, careless_game, game, numbers, reviewed, solver};

fn claim(before: &Game, column: Column, reason: &Reason) -> Claim {
    Claim {
        rules: before.rules(),
        before: numbers(before.moves()),
        column: column.number(),
        kind: reason.kind.to_string(),
        line: numbers(&reason.line),
        cells: reason.cells.iter().map(|cell| cell.numbers()).collect(),
        text: format!("{} {}", reason.text(Names::NUMBERED), reason.remedy()).trim_end().into(),
        is_proved: false,
    }
}

fn short_reason(moves: &str, number: usize) -> Option<Claim> {
    let (before, column) = (game(Rules::STANDARD, moves), Column::from_number(number).unwrap());
    Reason::of(&before, column, None).map(|reason| claim(&before, column, &reason))
}

#[test]
fn the_checker_and_the_solver_confirm_every_reason_and_every_mistake_has_one() {
    let mut kinds = BTreeSet::new();
    let lines_of = |connect| Rules::new(5, 4, connect).unwrap();
    for (rules, games) in [
        (Rules::STANDARD, 60),
        (board(5, 5), 300),
        (board(6, 5), 150),
        (lines_of(3), 200),
        (lines_of(2), 20),
        (lines_of(1), 1),
    ] {
        let mut solver = solver(rules);
        for seed in 0..games {
            let review = reviewed(&careless_game(rules, seed), 0, &mut solver);
            let reasons = review.reasons(Some(&mut solver), &Budget::new()).unwrap();
            for (index, reason) in reasons.iter().enumerate() {
                let verdict = review.judgements()[index].verdict().unwrap();
                assert!(if reason.is_some() {
                    verdict > Verdict::Best
                } else {
                    verdict < Verdict::Mistake
                });
                let Some(reason) = reason else { continue };
                let claim = claim(&review.before(index), review.column(index), reason);
                let claim = Claim { is_proved: true, ..claim };
                let is_full = review.before(index + 1).is_over();
                let expected = if is_full { Finding::Replayed } else { Finding::Confirmed };
                assert_eq!(claim.check(Some(&mut solver), u64::MAX), Ok(expected), "{claim:?}");
                assert!(!reason.better.is_empty() && !reason.better.contains(review.column(index)));
                kinds.insert(reason.kind);
            }
        }
    }
    assert_eq!(kinds, BTreeSet::from(Kind::ALL));
}

#[test]
fn short_reasons_need_no_solver_on_any_board() {
    for rules in [Rules::STANDARD, board(9, 9), board(26, 26), Rules::new(15, 12, 5).unwrap()] {
        let (mut solver, mut count) = (Solver::check_rules(rules).ok().map(|()| solver(rules)), 0);
        for seed in 0..(2000 / rules.cells() as u64) {
            let mut before = careless_game(rules, seed);
            while let Some(cell) = before.undo() {
                let Some(reason) = Reason::of(&before, cell.column(), None) else { continue };
                let claim = claim(&before, cell.column(), &reason);
                assert_eq!(claim.check(solver.as_mut(), 100_000).err(), None, "{claim:?}");
                count += 1;
            }
        }
        assert!(count > 5, "{rules}");
    }
}

#[test]
fn the_first_kind_that_fits_is_given() {
    for (moves, column, kind, line, cells) in [
        ("272727", 1, "missed-win", &[2][..], &[[2, 4]][..]),
        ("41414", 1, "missed-block", &[4], &[[4, 4]]),
        ("34541375", 2, "under-threat", &[2], &[[2, 2]]),
        ("445", 4, "fork", &[3, 2, 6], &[[2, 1], [6, 1]]),
        ("4324624323363", 3, "stack", &[7, 5, 5], &[[5, 1], [5, 2]]),
        ("4455", 1, "missed-attack", &[3, 2, 6], &[[2, 1], [6, 1]]),
    ] {
        let found = short_reason(moves, column).unwrap();
        assert_eq!((&*found.kind, &*found.cells), (kind, cells), "{moves}");
        assert_eq!(found.line, line, "{moves}");
    }
}

#[test]
fn a_move_that_nothing_could_better_has_no_reason() {
    assert!((1..=7).all(|column| short_reason("44553", column).is_none()));
}

#[test]
fn the_checker_refutes_a_reason_that_is_changed() {
    let right = short_reason("445", 4).unwrap();
    let changes: [fn(&mut Claim); 6] = [
        |claim| claim.kind = "stack".into(),
        |claim| claim.kind = "zugzwang".into(),
        |claim| claim.cells[0] = [2, 2],
        |claim| claim.line[1] = 6,
        |claim| claim.line.truncate(1),
        |claim| claim.column = 6,
    ];
    for change in changes {
        let mut wrong = right.clone();
        change(&mut wrong);
        assert!(wrong.check(None, 0).is_err(), "{wrong:?}");
    }
    // This line ends in a win, but only because the defence is poor.
    let (before, line) = (vec![4], vec![1, 2, 1, 2, 1, 2, 1]);
    let lucky = Claim { before, kind: "trap".into(), line, cells: vec![[1, 4]], ..right };
    assert_eq!(
        lucky.check(Some(&mut solver(Rules::STANDARD)), u64::MAX),
        Err("the solver disagrees".into())
    );
}

/// The reason for the last of `moves`, with all that the solver can add.
fn deepened(moves: &str, solver: &mut Solver) -> Claim {
    let game = game(Rules::STANDARD, moves);
    let (review, index) = (reviewed(&game, game.ply() - 1, solver), game.ply() - 1);
    let reason = review.reasons(Some(solver), &Budget::new()).unwrap().remove(index).unwrap();
    Claim { is_proved: true, ..claim(&review.before(index), review.column(index), &reason) }
}

#[test]
fn the_checker_refutes_a_feature_that_is_moved_or_that_the_best_move_shares() {
    let mut solver = solver(Rules::STANDARD);
    for (moves, kind) in [
        ("4534542144556367321676", "spoiled-threat"),
        ("2172431356345534335251", "undercut"),
        ("344624463575524554666", "odd-threat"),
        ("13675441266442233221135", "even-threat"),
        ("3446244635755245546666", "missed-threat"),
        ("3742235613332122656", "open-line"),
        ("36452133425655235566337", "blocked-line"),
    ] {
        let right = deepened(moves, &mut solver);
        assert_eq!(
            (&*right.kind, right.check(Some(&mut solver), u64::MAX)),
            (kind, Ok(Finding::Confirmed))
        );
        let row = right.cells[0][1];
        let moved = right.text.replace(&format!("row {row}"), &format!("row {}", row + 1));
        let before = game(Rules::STANDARD, &moves[..moves.len() - 1]);
        let best = solver.best_columns(&before, &Budget::new()).unwrap().1.first().unwrap();
        for wrong in [
            Claim { text: moved, ..right.clone() },
            Claim {
                text: right
                    .text
                    .replace("to win", "to hold the draw!")
                    .replace("to hold the draw.", "to win.")
                    .replace('!', ""),
                ..right.clone()
            },
            Claim { column: best.number(), ..right.clone() },
            Claim { text: format!("{} It is a pity.", right.text), ..right.clone() },
        ] {
            assert!(wrong.check(Some(&mut solver), u64::MAX).is_err(), "{wrong:?}");
        }
    }
}

#[test]
fn an_analysis_gives_each_column_the_reason_that_a_review_gives() {
    let (rules, mut solver) = (board(6, 5), solver(board(6, 5)));
    for seed in 0..40 {
        let review = reviewed(&careless_game(rules, seed), 0, &mut solver);
        let reasons = review.reasons(Some(&mut solver), &Budget::new()).unwrap();
        for (index, reason) in reasons.iter().enumerate().skip(4) {
            let analysis =
                Analysis::exact(&review.before(index), &mut solver, Budget::new).unwrap();
            let columns = analysis.reasons(&mut solver, Budget::new).unwrap();
            assert_eq!(&columns[review.column(index).index()], reason);
        }
    }
}

#[test]
fn threats_are_the_empty_cells_that_would_win() {
    let found = |moves| -> Vec<_> {
        let all = threats(&game(Rules::STANDARD, moves));
        all.iter().map(|it| (it.seat.number(), it.square.numbers(), it.is_playable)).collect()
    };
    assert_eq!(found("34541375"), [(2, [2, 2], false), (2, [6, 2], false)]);
    assert_eq!(found("272727"), [(1, [2, 4], true), (2, [7, 4], true)]);
    assert_eq!(found("2727272"), []);
}

#[test]
fn a_warning_is_for_a_loss_at_once_that_could_be_avoided() {
    let warned = |moves| -> Vec<usize> {
        let game = game(Rules::STANDARD, moves);
        let columns = game.rules().all_columns();
        columns
            .filter(|&each| Reason::of_loss_at_once(&game, each).is_some())
            .map(Column::number)
            .collect()
    };
    assert_eq!(warned("34541375"), [2, 6]);
    assert_eq!(warned("272727"), [1, 3, 4, 5, 6]);
    assert_eq!((warned("445"), warned("44553")), (vec![], vec![]));
    let (before, column) = (game(Rules::STANDARD, "272727"), Column::from_number(1).unwrap());
    let teaser = Reason::of_loss_at_once(&before, column).unwrap().teaser(Names::NUMBERED);
    assert!(!teaser.contains('2'), "{teaser}");
}
