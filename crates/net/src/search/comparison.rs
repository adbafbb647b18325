//! A value for each move, where `root` only finds the best.

use arrayvec::ArrayVec;
use connect4_rules::Node;

use super::entry::{NARROW, WIDE};
use super::root::{GROWTH, MOST_VISITS};
use super::tree::Search;
use super::value::{Opinion, Value};
use crate::forward::LOGIT;
use crate::inputs::each;
use crate::shape::MAX_COLUMNS;

/// A move gets fewer visits for being behind, but at most this many times fewer.
const MOST_SPARED: f32 = 4.0;

pub struct Candidate {
    pub column: usize,
    opinion: Opinion,
}

impl Candidate {
    pub fn value(&self) -> Value {
        self.opinion.value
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
        let follow = if self.is_narrow() { Self::follow::<NARROW> } else { Self::follow::<WIDE> };
        let columns = each(self.shape.columns_of(cells));
        let guessed = |column| Candidate { column, opinion: follow(self, position, column, 1.0) };
        let mut candidates: ArrayVec<Candidate, _> = columns.map(guessed).collect();
        let mut visits = 1.0;
        while !self.stopped && visits < MOST_VISITS {
            visits *= GROWTH;
            let open = candidates.iter().filter(|each| !each.opinion.is_settled);
            let Some(best) = open.map(Candidate::value).max() else { break };
            for Candidate { column, opinion } in &mut candidates {
                let behind = (best.odds() - opinion.value.odds()).max(0) as f32 / LOGIT as f32;
                if !opinion.is_settled && !self.stopped {
                    *opinion =
                        follow(self, position, *column, visits / (1.0 + behind).min(MOST_SPARED));
                }
            }
        }
        candidates
    }
}
