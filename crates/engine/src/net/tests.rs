use std::sync::atomic::AtomicBool;

use super::inputs::each;
use super::position::{MAX_SIDE, MIN_SIDE, columns_of};
use super::vector::kernels;
use super::weights::WeightsError;
use super::*;
use crate::rng::Rng;
use crate::solver::{Solver, SolverOptions};
use crate::{Budget, Column, Game, Score};

pub(crate) fn board(columns: usize, rows: usize) -> Rules {
    Rules::new(columns, rows, 4).unwrap()
}

pub(crate) fn all_boards() -> impl Iterator<Item = Rules> {
    let sides = || MIN_SIDE..=MAX_SIDE;
    sides().flat_map(move |columns| sides().map(move |rows| board(columns, rows)))
}

pub(crate) fn after(game: &Game, column: Column) -> Game {
    let mut game = game.clone();
    game.play(column).unwrap();
    game
}

/// The positions of a random game, which puts off its end for as long as it can.
pub(crate) fn long_game(rules: Rules, seed: u64) -> Vec<Game> {
    let (mut game, mut rng, mut positions) = (Game::new(rules), Rng::new(seed), Vec::new());
    while !game.is_over() {
        let mut next: Vec<Game> = game.legal_columns().iter().map(|c| after(&game, c)).collect();
        rng.shuffle(&mut next);
        next.sort_by_key(|next| (next.is_over(), next.winning_columns(next.to_move()).len()));
        positions.push(std::mem::replace(&mut game, next.swap_remove(0)));
    }
    positions
}

pub(crate) fn solver(rules: Rules) -> Solver {
    Solver::with_options(rules, &SolverOptions::new().with_memory(1 << 20)).unwrap()
}

fn judged(kernel: vector::Kernel, weights: &Weights, game: &Game) -> forward::Judgement {
    let grid = Grid::of(game.rules());
    let Position { mover, occupied, empty, .. } = Position::of(&grid, game);
    kernel(&weights.0[empty as usize % 2], &grid, mover, occupied)
}

/// A file of the right form, whose numbers are so large that sums overflow.
fn noise() -> Weights {
    let (mut file, mut rng) = (Weights::built_in().to_bytes(), Rng::new(1));
    let (header, body) = file.split_at_mut(18);
    body.fill_with(|| rng.bits() as u8);
    header[14..].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    Weights::from_bytes(&file).unwrap()
}

#[test]
fn every_instruction_set_agrees_with_the_plain_code() {
    let (kernels, noise) = (kernels(), noise());
    let has_vectors = cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));
    assert_eq!(kernels.len() > 1, has_vectors);
    for game in all_boards().flat_map(|rules| long_game(rules, 1)) {
        for weights in [Weights::built_in(), &noise] {
            let plain = judged(kernels[0].1, weights, &game);
            for &(name, kernel) in &kernels[1..] {
                assert_eq!(judged(kernel, weights, &game), plain, "{name}: {game:?}");
            }
        }
    }
}

#[test]
fn a_mirrored_position_gets_the_mirrored_answer() {
    let (kernel, weights) = (vector::best_kernel(), Weights::built_in());
    for game in all_boards().flat_map(|rules| long_game(rules, 2)) {
        let (columns, mut mirror) = (game.rules().columns(), Game::new(game.rules()));
        for column in game.moves() {
            mirror.play(Column::from_index(columns - 1 - column.index()).unwrap()).unwrap();
        }
        let mut expected = judged(kernel, weights, &game);
        expected.ranks[..columns].reverse();
        assert_eq!(judged(kernel, weights, &mirror), expected, "{game:?}");
    }
}

#[test]
fn the_safe_moves_are_those_after_which_the_rules_give_no_win() {
    for game in all_boards().flat_map(|rules| long_game(rules, 3)) {
        let grid = Grid::of(game.rules());
        let position = Position::of(&grid, &game);
        let indices = |cells| each(columns_of(cells)).collect::<Vec<_>>();
        let wins: Vec<_> = game.winning_columns(game.to_move()).iter().map(Column::index).collect();
        assert_eq!(indices(position.wins(&grid)), wins);
        if wins.is_empty() {
            let safe = game.legal_columns().iter().filter(|&column| {
                let next = after(&game, column);
                next.is_over() || next.winning_columns(next.to_move()).is_empty()
            });
            let safe: Vec<_> = safe.map(Column::index).collect();
            assert_eq!(indices(position.safe_moves(&grid)), safe, "{game:?}");
        }
    }
}

#[test]
fn a_sure_estimate_is_the_solvers_outcome_and_most_others_lean_its_way() {
    let (mut sure, mut leaning, mut right) = (0, 0, 0);
    let budget = Budget::new().with_nodes(200);
    for rules in all_boards() {
        let mut solver = solver(rules);
        let games = long_game(rules, 4).into_iter();
        for game in games.filter(|game| rules.cells() - game.ply() <= 24) {
            let estimates = estimate_columns(&game, game.legal_columns(), &budget).unwrap();
            let scores = solver.score_columns_weak(&game, &Budget::new()).unwrap();
            assert!(estimates.iter().map(|each| each.0).eq(game.legal_columns().iter()));
            for (column, estimate) in estimates {
                let score = scores[column.index()].unwrap();
                if estimate.is_sure() {
                    assert_eq!(estimate, score.into(), "{game:?}");
                    sure += 1;
                } else if score != Score::DRAW {
                    leaning += 1;
                    right += usize::from((estimate > Estimate::EVEN) == (score > Score::DRAW));
                }
            }
        }
    }
    assert!(sure > 500 && leaning > 100, "{sure}, {leaning}");
    assert!(right * 10 > leaning * 8, "{right} of {leaning}");
}

#[test]
fn a_stopped_search_still_estimates_every_open_column() {
    let (game, stop) = (Game::new(board(9, 7)), AtomicBool::new(true));
    let estimates =
        estimate_columns(&game, game.legal_columns(), &Budget::new().with_host(&stop)).unwrap();
    assert!(estimates.len() == 9 && estimates[4].1 > estimates[0].1);
}

#[test]
fn only_a_proof_prints_as_certain() {
    let printed = [-1.0, -0.999, 0.0, 0.24, 0.999, 1.0].map(|each| Estimate::new(each).to_string());
    assert_eq!(printed, ["0%", "1%", "50%", "62%", "99%", "100%"]);
}

#[test]
fn a_file_of_weights_is_checked() {
    let file = Weights::built_in().to_bytes();
    assert!(file == include_bytes!("weights.bin") && file.len() < 1_000_000);
    let error_after = |change: fn(&mut Vec<u8>)| {
        let mut file = file.clone();
        change(&mut file);
        Weights::from_bytes(&file).err()
    };
    assert_eq!(error_after(|file| file[0] = b'C'), Some(WeightsError::Kind));
    assert_eq!(error_after(|file| file[13] = 2), Some(WeightsError::Version(2)));
    assert_eq!(error_after(|file| file[999] ^= 1), Some(WeightsError::Damaged));
    assert_eq!(error_after(|file| file.truncate(16)), Some(WeightsError::Damaged));
}
