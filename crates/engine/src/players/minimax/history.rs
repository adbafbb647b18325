use super::state::{CELLS, Discs, SearchState};
use crate::{Column, ColumnSet};

/// Orders moves by how often a disc in the same cell has refuted a line.
#[derive(Clone)]
pub(super) struct History([[i16; CELLS]; 2]);

impl History {
    /// Until the search knows better, cells with more lines through them come first.
    pub fn new<D: Discs>(position: &SearchState<D>) -> Self {
        Self([position.windows().map(i16::from); 2])
    }

    /// The most promising of `columns`.
    #[cfg_attr(optimized, inline(always))]
    pub fn pick<D: Discs>(&self, position: &SearchState<D>, columns: ColumnSet) -> Option<Column> {
        let merits = &self.0[usize::from(position.is_roots_turn())];
        columns.iter().max_by_key(|&column| merits[position.landing(column)])
    }

    /// Moves credit to the column that refuted a line from those that `failed` before it.
    #[cfg_attr(optimized, inline(always))]
    pub fn reward<D: Discs>(
        &mut self,
        position: &SearchState<D>,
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
