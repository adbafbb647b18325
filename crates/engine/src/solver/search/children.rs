//! A look at every child of a node before any is searched, with a column in each vector lane.

use super::node::{Node, safe_moves};
use super::pairing::{CellPairing, follower_score};
use crate::bitboard::{Geometry, Lines, Word};
use crate::solver::cpu::Lanes;

/// The widest board, rounded up to whole vectors.
pub const MAX_COLUMNS: usize = 32;

/// What is known of each child, by column. Only the columns with a safe move mean anything.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Children<W> {
    /// Where the disc lands.
    pub cell: [W; MAX_COLUMNS],
    /// The mover's threats after the move.
    pub threats: [W; MAX_COLUMNS],
    /// The opponent's safe replies.
    pub replies: [W; MAX_COLUMNS],
    /// The lines that the opponent might still make against the mover's pairing.
    pub hopes: [W; MAX_COLUMNS],
    /// The cells that the mover's pairing claims.
    claimed: [W; MAX_COLUMNS],
    /// Larger for the children to search sooner.
    pub merit: [i32; MAX_COLUMNS],
}

/// Sets of columns, a bit each.
#[derive(Clone, Copy, Debug)]
pub struct Survey {
    pub safe: u32,
    /// The safe moves that leave only one safe reply.
    pub forcing: u32,
}

impl<W: Word> Children<W> {
    pub fn new() -> Self {
        let blank = [W::ZERO; MAX_COLUMNS];
        Self {
            cell: blank,
            threats: blank,
            replies: blank,
            hopes: blank,
            claimed: blank,
            merit: [0; _],
        }
    }

    /// Fills in the children of `node`, or stops early with a value that decides `beta`.
    #[inline(always)]
    pub fn survey<G: Geometry<Word = W>, L: Lanes<Word = W>>(
        &mut self,
        geometry: G,
        columns: &[W; MAX_COLUMNS],
        node: &Node<W>,
        beta: i32,
    ) -> Result<Survey, i32> {
        let board = L::splat(geometry.board());
        let win_in_two = node.range().upper;
        let (mut safe, mut forcing, mut hopeless) = (0, 0, 0);
        for first in L::chunks(geometry.columns()) {
            let cell = L::splat(node.safe) & L::load(columns, first);
            let present = cell.nonzero();
            if L::WIDTH == 1 && present == 0 {
                continue;
            }
            let occupied = L::splat(node.occupied) | cell;
            let threats = geometry.completions(L::splat(node.mover) | cell) & (board ^ occupied);
            let replies = safe_moves(occupied.plus(L::splat(geometry.bottom())) & board, threats);
            if present & !replies.nonzero() != 0 {
                return Err(win_in_two);
            }
            if beta >= win_in_two {
                continue;
            }
            let pairing = CellPairing::new(
                geometry,
                L::splat(node.opponent()),
                occupied,
                threats,
                node.empty & 1 == 0,
            );
            cell.store(&mut self.cell, first);
            threats.store(&mut self.threats, first);
            replies.store(&mut self.replies, first);
            pairing.hopes.store(&mut self.hopes, first);
            pairing.claimed.store(&mut self.claimed, first);
            safe |= present << first;
            forcing |= (present & !(replies & replies.minus(L::splat(W::ONE))).nonzero()) << first;
            hopeless |= (present & !pairing.hopes.nonzero()) << first;
        }
        if beta >= win_in_two {
            return Err(win_in_two - 1);
        }
        for column in columns_of(hopeless) {
            let score = follower_score(
                geometry,
                node.mover | self.cell[column],
                self.threats[column],
                self.claimed[column],
            );
            if score >= beta {
                return Err(score);
            }
        }
        Ok(Survey { safe, forcing })
    }

    /// The column of `set` with the most merit.
    #[inline(always)]
    pub fn most_promising<G: Geometry>(&self, geometry: G, set: u32) -> usize {
        // A loop of fixed length has no branch to mispredict.
        let mut best = i32::MIN;
        for column in 0..(geometry.columns() as usize).min(MAX_COLUMNS) {
            let ranked = self.merit[column] << MAX_COLUMNS.ilog2() | column as i32;
            best =
                best.max(std::hint::select_unpredictable(set >> column & 1 == 1, ranked, i32::MIN));
        }
        best as usize % MAX_COLUMNS
    }

    #[inline(always)]
    pub fn node(&self, parent: &Node<W>, column: usize) -> Node<W> {
        parent.child(self.cell[column], self.threats[column], self.replies[column])
    }
}

/// The columns of a set, from the left.
#[inline(always)]
pub fn columns_of(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let column = (set != 0).then_some(set.trailing_zeros() as usize % MAX_COLUMNS);
        set &= set.wrapping_sub(1);
        column
    })
}

/// The cells of each column, in the layout that lanes load.
pub fn column_masks<G: Geometry>(geometry: G) -> [G::Word; MAX_COLUMNS] {
    std::array::from_fn(|column| match column as u32 {
        column if column < geometry.columns() => geometry.column(column),
        _ => G::Word::ZERO,
    })
}
