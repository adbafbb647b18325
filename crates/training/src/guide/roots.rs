//! The questions that the solver is set.

use connect4_net::best_kernel;
use connect4_net::forward::LOGIT;
use connect4_net::inputs::Query;
use connect4_net::shape::Shape;
use connect4_net::weights::Weights;
use connect4_rules::bitboard::{Geometry, Word};
use connect4_rules::{Node, Rng};

use crate::boards::{Favoured, random_shape};
use crate::net::self_play::any_of;

/// The boards that people solve most, and the nearest that nobody has solved.
const FAVOURED: [Favoured; 24] = [
    ((7, 6), 24),
    ((8, 7), 10),
    ((7, 8), 6),
    ((9, 5), 7),
    ((9, 7), 5),
    ((7, 7), 5),
    ((8, 6), 5),
    ((6, 9), 4),
    ((10, 4), 3),
    ((11, 4), 2),
    ((12, 4), 2),
    ((13, 4), 4),
    ((10, 5), 2),
    ((9, 6), 3),
    ((8, 8), 2),
    ((10, 6), 1),
    ((6, 7), 1),
    ((6, 8), 1),
    ((8, 5), 1),
    ((4, 14), 1),
    ((5, 14), 2),
    ((6, 13), 1),
    ((9, 8), 1),
    ((7, 9), 1),
];
const OTHERS: usize = 15;
/// A root has at least this many empty cells, if the board does.
const LEAST_EMPTY: usize = 20;

/// A board, a position with a safe move, and a `beta`.
pub fn random_question(rng: &mut Rng) -> (Shape, Node<u128>, i32) {
    let shape = random_shape(&FAVOURED, OTHERS, rng);
    let node = random_position(shape, rng);
    // Most questions ask who wins. The others are those on the way to an exact score.
    let margin = match rng.below(if shape.cells() == 42 { 4 } else { 7 }) {
        0 => rng.below(4),
        1 => rng.below(node.empty as usize / 2 + 1),
        _ => 0,
    } as i32;
    (shape, node, if rng.below(2) == 0 { 1 + margin } else { -margin })
}

/// The side that is behind follows the net closely, so that the game stays open.
fn random_position(shape: Shape, rng: &mut Rng) -> Node<u128> {
    let (kernel, mut node) = (best_kernel(), Node::new(shape, 0, 0));
    let longest =
        if rng.below(3) == 0 { 6 } else { (shape.cells() as usize).saturating_sub(LEAST_EMPTY) };
    let stray = 2 << rng.below(3);
    for ply in 0..rng.below(longest) {
        let judgement =
            kernel(Weights::built_in().side(node.empty), &shape, &Query::to_play(&node));
        let noise = if judgement.value > LOGIT { 8 * LOGIT } else { LOGIT } as usize;
        let cell = if ply < 2 || rng.below(stray) == 0 {
            any_of(node.safe, rng)
        } else {
            let rank =
                |&cell: &u128| judgement.ranks[shape.index_of(cell)] + rng.below(noise) as i32;
            node.safe.singles().max_by_key(rank).unwrap_or(0)
        };
        let next = node.play(shape, cell);
        if next.safe == 0 {
            break;
        }
        node = next;
    }
    node
}
