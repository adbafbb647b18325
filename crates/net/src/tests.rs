use std::sync::atomic::AtomicBool;

use connect4_rules::bitboard::{Geometry, Word};
use connect4_rules::{Budget, Column, Game, Node, Rng, Rules, long_game};

use super::inputs::Query;
use super::shape::Shape;
use super::vector::kernels;
use super::weights::{Weights, WeightsError};
use super::*;

fn board(columns: usize, rows: usize) -> Rules {
    Rules::new(columns, rows, 4).unwrap()
}

fn all_boards() -> impl Iterator<Item = Rules> {
    let sides = || [1, 2, 4, 5, 6, 7, 8, 9, 10, 13, 14, 15, 16, 17, 25, 26].into_iter();
    let sizes = sides().flat_map(move |columns| sides().map(move |rows| (columns, rows)));
    let sizes =
        sizes.filter(|&(columns, rows)| Shape::fits(columns, rows) && columns.max(rows) >= 4);
    sizes.map(|(columns, rows)| board(columns, rows))
}

fn judged(kernel: vector::Kernel, weights: &Weights, game: &Game) -> forward::Judgement {
    let shape = Shape::of(game.rules());
    let node = Node::of(shape, game);
    kernel(weights.side(node.empty), &shape, &Query::to_prove(&node, game.ply() as i32 % 17 - 8))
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
        let shape = Shape::of(game.rules());
        let node = Node::of(shape, &game);
        let columns = |cells: u128| cells.singles().map(|cell| shape.column_of(cell)).collect();
        let wins = game.winning_columns(game.to_move());
        assert_eq!(wins, columns(node.wins(shape)));
        let safe = game.legal_columns().iter().filter(|&column| {
            let next = game.after(column).unwrap();
            next.winning_columns(next.to_move()).is_empty()
        });
        assert!(!wins.is_empty() || safe.eq(columns(node.safe).iter()), "{game:?}");
    }
}

#[test]
fn a_stopped_search_still_estimates_every_open_column() {
    let (game, stop) = (Game::new(board(9, 7)), AtomicBool::new(true));
    let estimates =
        estimate_columns(&game, game.legal_columns(), &Budget::new().with_host(&stop), 2).unwrap();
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
    assert_eq!(error_after(|file| file[13] = 3), Some(WeightsError::Version(3)));
    assert_eq!(error_after(|file| file[999] ^= 1), Some(WeightsError::Damaged));
    assert_eq!(error_after(|file| file.truncate(16)), Some(WeightsError::Damaged));
}
