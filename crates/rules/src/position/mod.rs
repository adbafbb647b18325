//! The position that a search plays its moves on: a [`Bitboard`] where the board fits a machine
//! word, and a [`Grid`] where it does not.
//!
//! Unlike a [`Game`](crate::Game), a position checks no move and keeps no history. A *threat* is an
//! empty cell, playable or not, that would complete a line.
//!
//! Both forms work out threats when they are asked. With `WATCHED` at least the number of seats, they
//! keep them up with each move instead, which suits a search that asks about every position.

mod bitboard;
mod grid;
mod playout;
#[cfg(test)]
mod tests;

pub use bitboard::Bitboard;
pub use grid::Grid;

use crate::bitboard::{Word, safe_moves};
use crate::{Column, ColumnSet, Outcome, Rng, Rules, Seat};

pub trait Position: Clone + Send + Sync + 'static {
    /// Holds the cells of one or more columns, each from the bottom.
    type Word: Word;
    /// What it takes to lift a disc again.
    type Undo: Clone;

    fn rules(&self) -> Rules;
    fn to_move(&self) -> Seat;
    fn height(&self, column: Column) -> usize;
    /// The columns that are not full.
    fn open_columns(&self) -> ColumnSet;
    /// The columns in which a disc of `seat`'s, dropped now, would win.
    fn winning_columns(&self, seat: Seat) -> ColumnSet;
    /// How the last move ended the game, if it did.
    fn outcome(&self) -> Option<Outcome>;
    /// The column's index and the row of each disc of `seat`'s.
    fn discs(&self, seat: Seat) -> impl Iterator<Item = (usize, usize)>;
    /// Tells the positions of two players on one board apart. It is never 0.
    fn key(&self) -> u128;

    /// Drops the mover's disc into an open column.
    fn play(&mut self, column: Column) -> Self::Undo;
    fn undo(&mut self, undo: Self::Undo);
    /// Plays a game that is not over to its end, with uniformly random moves.
    fn play_out(self, rng: &mut Rng) -> Outcome;

    /// The threats of `seat` in `column`, and in as many columns after it as a word holds.
    fn threats(&self, seat: Seat, column: Column) -> Self::Word;
    /// Columns whose words of [`Self::threats`] hold every threat, each once.
    fn threat_columns(&self) -> ColumnSet;
    /// A word with the same `rows`, a bit each, in all of its columns.
    fn in_each_column(&self, rows: u32) -> Self::Word;

    #[must_use]
    fn after(mut self, moves: &[Column]) -> Self {
        moves.iter().for_each(|&column| drop(self.play(column)));
        self
    }

    /// The moves after which the next player has no win in one, for a mover who has none.
    fn safe_columns(&self) -> ColumnSet {
        let next = self.rules().seat_after(self.to_move());
        // Each column gets two bits: the cell where a disc lands, and the one above.
        let (mut playable, mut threats) = (0_u64, 0);
        for column in self.open_columns().iter() {
            let rows: u128 = (self.threats(next, column) >> self.height(column) as u32).into();
            playable |= 1 << (2 * column.index());
            threats |= (rows as u64 & 0b11) << (2 * column.index());
        }
        let cells = safe_moves(playable, threats).singles();
        cells.map(|cell| Column::at(cell.first_index() as usize / 2)).collect()
    }
}

/// Evaluates `$work` with `$empty` as the empty board of `$rules`, in the fastest form that fits it
/// and up to `$seats` players.
#[macro_export]
macro_rules! with_empty_position {
    ($rules:expr, $seats:expr, |$empty:ident| $work:expr) => {
        $crate::with_empty_position!(@each Standard Narrow Wide: $rules, $seats, $empty, $work)
    };
    (@each $($layout:ident)*: $rules:expr, $seats:expr, $empty:ident, $work:expr) => {
        match $crate::bitboard::Layout::of($rules) {
            $(Some($crate::bitboard::Layout::$layout(geometry)) => {
                let $empty = $crate::position::Bitboard::<_, { $seats }>::new(geometry, $rules);
                $work
            })*
            None => {
                let $empty = $crate::position::Grid::<0>::new($rules);
                $work
            }
        }
    };
}
