//! A value for each move, where `root` only finds the best.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use connect4_rules::Node;
use connect4_rules::bitboard::Word;

use super::tree::{INFINITE, MAX_DEPTH, PLY, PROVED, Search};
use crate::forward::LOGIT;
use crate::shape::MAX_COLUMNS;

/// The most plies that a move is spared for being behind, at one for each unit of log-odds.
const MOST_SPARED: i32 = 3;

pub struct Candidate {
    pub cell: u128,
    /// Those of the last two depths, the deeper first.
    values: [i32; 2],
}

impl Candidate {
    /// A search favours the side that moves last in it, so two depths are averaged.
    pub fn value(&self) -> i32 {
        let [last, before] = self.values;
        if last.abs() >= PROVED { last } else { (last + before) / 2 }
    }
}

impl Search<'_> {
    /// Searches each safe move into `cells` until it is proved or the budget ends.
    /// Each gets a value, however small the budget.
    pub fn compare(
        &mut self,
        position: &Node<u128>,
        cells: u128,
    ) -> ArrayVec<Candidate, MAX_COLUMNS> {
        let shape = self.shape;
        let mut value = |cell, depth| {
            let value = -self.search(&position.play(shape, cell), depth, -INFINITE, INFINITE);
            (value, self.stopped)
        };
        let guessed = |cell| Candidate { cell, values: [value(cell, 0).0; 2] };
        let mut candidates: ArrayVec<_, _> = cells.singles().map(guessed).collect();
        for depth in (PLY..=MAX_DEPTH).step_by(PLY as usize) {
            candidates.sort_by_key(|candidate| Reverse(candidate.value()));
            let mut leader = None;
            for candidate in candidates.iter_mut().filter(|each| each.value().abs() < PROVED) {
                let behind = *leader.get_or_insert(candidate.value()) - candidate.value();
                let (found, is_stopped) =
                    value(candidate.cell, depth - PLY * (behind / LOGIT).min(MOST_SPARED));
                if is_stopped {
                    return candidates;
                }
                candidate.values = [found, candidate.values[0]];
            }
        }
        candidates
    }
}
