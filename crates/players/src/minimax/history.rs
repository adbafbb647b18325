use connect4_rules::position::Position;
use connect4_rules::{Column, ColumnSet};

use super::state::{CELLS, SearchState};

/// Orders moves by how often a disc in the same cell has refuted a line.
#[derive(Clone)]
pub(super) struct History([[i16; CELLS]; 2]);

impl History {
    /// Until the search knows better, cells with more lines through them come first.
    pub fn new<P: Position>(position: &SearchState<P>) -> Self {
        Self([position.windows().map(i16::from); 2])
    }

    /// The most promising of `columns`.
    #[inline(always)]
    pub fn pick<P: Position>(
        &self,
        position: &SearchState<P>,
        columns: ColumnSet,
    ) -> Option<Column> {
        let merits = &self.0[usize::from(position.is_roots_turn())];
        columns.iter().max_by_key(|&column| merits[position.landing(column)])
    }

    /// Moves credit to the column that refuted a line from those that `failed` before it.
    #[inline(always)]
    pub fn reward<P: Position>(
        &mut self,
        position: &SearchState<P>,
        column: Column,
        failed: ColumnSet,
    ) {
        let merits = &mut self.0[usize::from(position.is_roots_turn())];
        for other in failed.iter() {
            for (cell, change) in [(position.landing(other), -1), (position.landing(column), 1)] {
                merits[cell] = merits[cell].saturating_add(change);
            }
        }
    }
}
