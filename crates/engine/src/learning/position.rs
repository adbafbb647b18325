//! A two-player position that is cheap to copy where the board fits a word.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Observations, place};
use crate::bitboard::{Geometry, Lines, Word};
use crate::{Column, ColumnSet, Game, Outcome, Rules};

/// How a move ends the game for the side that makes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Win,
    Draw,
}

pub(super) trait Position: Clone + Send + Sync + 'static {
    fn open_columns(&self) -> ColumnSet;
    /// Where the side to move wins at once.
    fn wins(&self) -> ColumnSet;
    /// Plays an open column.
    fn drop_disc(&mut self, column: Column) -> Option<End>;
    fn height(&self, column: Column) -> usize;
    /// Tells the boards of one size apart. It is never 0.
    fn key(&self) -> u128;
    /// Marks the discs in an observation that is all zeros.
    fn mark(&self, rules: Rules, planes: &mut [i8]);

    fn after(&self, moves: &[Column]) -> Self {
        let mut position = self.clone();
        for &column in moves {
            position.drop_disc(column);
        }
        position
    }

    fn observe(&self, rules: Rules, seen: &mut Observations) {
        let (start, open) = (seen.planes.len(), self.open_columns());
        seen.planes.resize(start + 2 * rules.cells(), 0);
        self.mark(rules, &mut seen.planes[start..]);
        seen.masks.extend(rules.all_columns().map(|column| open.contains(column)));
    }
}

/// Evaluates `$work` with `$empty` as the empty board, in the fastest form that fits `$rules`.
macro_rules! with_empty_board {
    ($rules:expr, |$empty:ident| $work:expr) => {{
        use $crate::bitboard::Layout;
        use $crate::learning::position::Packed;
        match Layout::of($rules) {
            Some(Layout::Standard(geometry)) => {
                let $empty = Packed::empty(geometry);
                $work
            }
            Some(Layout::Narrow(geometry)) => {
                let $empty = Packed::empty(geometry);
                $work
            }
            Some(Layout::Wide(geometry)) => {
                let $empty = Packed::empty(geometry);
                $work
            }
            None => {
                let $empty = $crate::Game::new($rules);
                $work
            }
        }
    }};
}
pub(super) use with_empty_board;

#[derive(Clone)]
pub(super) struct Packed<G: Geometry> {
    geometry: G,
    /// The discs of the side to move.
    own: G::Word,
    occupied: G::Word,
}

impl<G: Geometry> Packed<G> {
    pub fn empty(geometry: G) -> Self {
        Self { geometry, own: G::Word::ZERO, occupied: G::Word::ZERO }
    }

    #[inline]
    fn landing(&self, column: Column) -> G::Word {
        self.geometry.playable(self.occupied) & self.geometry.column(column.index() as u32)
    }
}

impl<G: Geometry> Position for Packed<G> {
    #[inline]
    fn open_columns(&self) -> ColumnSet {
        let columns = (0..self.geometry.columns() as usize).map(Column::at);
        columns.filter(|&column| self.landing(column).any()).collect()
    }

    #[inline]
    fn wins(&self) -> ColumnSet {
        let cells = self.geometry.completions(self.own) & self.geometry.playable(self.occupied);
        cells.singles().map(|cell| self.geometry.column_of(cell)).collect()
    }

    #[inline]
    fn drop_disc(&mut self, column: Column) -> Option<End> {
        let cell = self.landing(column);
        let moved = self.own | cell;
        self.occupied |= cell;
        self.own = self.occupied ^ moved;
        if self.geometry.line_starts(moved).any() {
            return Some(End::Win);
        }
        (self.occupied == self.geometry.board()).then_some(End::Draw)
    }

    #[inline]
    fn height(&self, column: Column) -> usize {
        let stack = self.occupied >> (column.index() as u32 * self.geometry.stride());
        (!stack).first_index() as usize
    }

    #[inline]
    fn key(&self) -> u128 {
        // A bit on top of each column tells its height.
        self.own.into() | (self.occupied.into() + self.geometry.bottom().into())
    }

    fn mark(&self, rules: Rules, planes: &mut [i8]) {
        let stride = self.geometry.stride();
        for disc in self.occupied.singles() {
            let (column, row) = (disc.first_index() / stride, disc.first_index() % stride);
            let plane = usize::from(!(disc & self.own).any());
            planes[2 * place(rules, column as usize, row as usize) + plane] = 1;
        }
    }
}

impl Position for Game {
    fn open_columns(&self) -> ColumnSet {
        self.legal_columns()
    }

    fn wins(&self) -> ColumnSet {
        self.winning_columns(self.to_move())
    }

    fn drop_disc(&mut self, column: Column) -> Option<End> {
        self.play(column).expect("the column is open");
        self.outcome().map(|outcome| if outcome == Outcome::Draw { End::Draw } else { End::Win })
    }

    fn height(&self, column: Column) -> usize {
        self.board().height(column)
    }

    /// A hash, which is too wide for two boards of one search to share.
    fn key(&self) -> u128 {
        let mut hasher = DefaultHasher::new();
        self.board().hash(&mut hasher);
        let high = hasher.finish();
        hasher.write_u8(0);
        u128::from(high) << 64 | u128::from(hasher.finish() | 1)
    }

    fn mark(&self, rules: Rules, planes: &mut [i8]) {
        for column in rules.all_columns() {
            for row in 0..self.board().height(column) {
                let plane = usize::from(self.board().disc(column, row) != Some(self.to_move()));
                planes[2 * place(rules, column.index(), row) + plane] = 1;
            }
        }
    }
}
