//! Where a move leads once the forced replies are played, which is what a forecast is made for.

use connect4_rules::Node;
use connect4_rules::bitboard::{Geometry, Word};
use connect4_rules::pairing_bounds::upper_bound;

#[derive(Clone, Copy, Debug)]
pub enum Sequel<W> {
    /// Whether the move reaches its `beta`.
    Decided(bool),
    /// A node with a choice, and whether the side that played the move is to move again.
    Open { node: Node<W>, beta: i32, is_own: bool },
}

impl<W: Word> Sequel<W> {
    #[cfg_attr(optimized, inline(always))]
    pub fn of<G: Geometry<Word = W>>(geometry: G, node: &Node<W>, cell: W, beta: i32) -> Self {
        let (mut node, mut beta, mut is_own) = (node.play(geometry, cell), 1 - beta, false);
        loop {
            if let Some(reaches) = verdict(geometry, &node, beta) {
                return Self::Decided(reaches == is_own);
            }
            if node.safe.without_lowest().any() {
                return Self::Open { node, beta, is_own };
            }
            (node, beta, is_own) = (node.play(geometry, node.safe), 1 - beta, !is_own);
        }
    }
}

/// Whether the score reaches `beta`, if that is plain without a search.
#[cfg_attr(optimized, inline(always))]
pub fn verdict<G: Geometry>(geometry: G, node: &Node<G::Word>, beta: i32) -> Option<bool> {
    if !node.safe.any() {
        return Some(node.score_without_safe_move() >= beta);
    }
    if let Some(value) = node.range().deciding(beta) {
        return Some(value >= beta);
    }
    upper_bound(geometry, node).is_some_and(|upper| upper < beta).then_some(false)
}
