//! Direct answers for the last plies before the horizon, which need no table, order or pairing.

use connect4_rules::Node;
use connect4_rules::bitboard::{Geometry, Lines, Word, safe_moves};

use crate::lanes::{ByColumn, Lanes};

/// Whether `beta` only asks if the mover wins with its second move.
#[cfg_attr(optimized, inline(always))]
pub fn asks_for_win_in_two<W: Word>(node: &Node<W>, beta: i32) -> bool {
    beta >= node.range().upper
}

/// Whether `beta` only asks if the mover avoids losing to the other side's second move.
#[cfg_attr(optimized, inline(always))]
pub fn asks_for_escape<W: Word>(node: &Node<W>, beta: i32) -> bool {
    beta <= (node.range().lower + 1).min(0)
}

/// The column of a safe move that leaves no safe reply.
#[cfg_attr(optimized, inline(always))]
pub fn win_in_two<G: Geometry, L: Lanes<Word = G::Word>>(
    geometry: G,
    columns: &ByColumn<G::Word>,
    node: &Node<G::Word>,
) -> Option<usize> {
    let board = L::splat(geometry.board());
    let mut winners = 0;
    for first in L::chunks(geometry.columns()) {
        let cell = L::splat(node.safe) & columns.load(first);
        if L::WIDTH == 1 && cell.nonzero() == 0 {
            continue;
        }
        let occupied = L::splat(node.occupied) | cell;
        let threats = geometry.completions(L::splat(node.mover) | cell) & (board ^ occupied);
        let replies = safe_moves(occupied.plus(L::splat(geometry.bottom())) & board, threats);
        winners |= (cell & replies.where_zero()).nonzero() << first;
    }
    (winners != 0).then_some(winners.trailing_zeros() as usize)
}

/// A bound that tells whether the mover can avoid the earliest loss that its range allows.
#[cfg_attr(optimized, inline(always))]
pub fn escape<G: Geometry, L: Lanes<Word = G::Word>>(
    geometry: G,
    columns: &ByColumn<G::Word>,
    node: &Node<G::Word>,
) -> i32 {
    let (mut untried, mut likely) = (node.safe, node.safe);
    while untried.any() {
        let cell = if (untried & likely).any() { untried & likely } else { untried }.lowest();
        let child = node.play(geometry, cell);
        if !child.safe.any() {
            return node.range().upper;
        }
        let Some(column) = win_in_two::<G, L>(geometry, columns, &child) else {
            return node.range().lower + 1;
        };
        // Taking the winning move's cell, or one that it threatens, is the likeliest cure.
        let winner = child.safe & columns.get(column);
        likely = winner | geometry.completions(child.mover | winner);
        untried ^= cell;
    }
    node.range().lower
}
