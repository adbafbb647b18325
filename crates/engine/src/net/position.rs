//! A position in two words, laid out alike on every board so that each shift is a constant.

use crate::bitboard::{Geometry, Lines, Word};
use crate::{Game, Rules};

pub const MIN_SIDE: usize = 4;
pub const MAX_SIDE: usize = 10;
pub const STRIDE: usize = MAX_SIDE + 1;

/// A board of up to 10x10 with lines of four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    bottom: u128,
    board: u128,
    even_depths: u128,
    columns: u32,
    rows: u32,
}

impl Grid {
    pub fn new(columns: usize, rows: usize) -> Self {
        let bottom = (0..columns).fold(0, |bits, column| bits | 1 << (column * STRIDE));
        let even_depths = (0..rows).rev().step_by(2).fold(0, |bits, row| bits | bottom << row);
        let board = (bottom << rows) - bottom;
        Self { bottom, board, even_depths, columns: columns as u32, rows: rows as u32 }
    }

    pub fn of(rules: Rules) -> Self {
        Self::new(rules.columns(), rules.rows())
    }

    /// The `cells` of another layout of the same board, in this one.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn spread<G: Geometry>(from: G, mut cells: G::Word) -> u128 {
        let mut spread = 0;
        for (column, mask) in COLUMNS.iter().enumerate() {
            spread |= (cells & from.column(0)).into() << (column * STRIDE) & mask;
            cells = cells >> from.stride();
        }
        spread
    }
}

impl Geometry for Grid {
    type Word = u128;
    const IS_STANDARD: bool = false;

    #[cfg_attr(optimized, inline(always))]
    fn columns(self) -> u32 {
        self.columns
    }

    #[cfg_attr(optimized, inline(always))]
    fn rows(self) -> u32 {
        self.rows
    }

    #[cfg_attr(optimized, inline(always))]
    fn connect(self) -> u32 {
        4
    }

    #[cfg_attr(optimized, inline(always))]
    fn bottom(self) -> u128 {
        self.bottom
    }

    #[cfg_attr(optimized, inline(always))]
    fn board(self) -> u128 {
        self.board
    }

    #[cfg_attr(optimized, inline(always))]
    fn even_depths(self) -> u128 {
        self.even_depths
    }

    #[cfg_attr(optimized, inline(always))]
    fn stride(self) -> u32 {
        STRIDE as u32
    }
}

/// A game that nobody has won, seen from the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub mover: u128,
    pub occupied: u128,
    pub mover_threats: u128,
    pub other_threats: u128,
    pub empty: u32,
}

impl Position {
    pub fn new(grid: &Grid, mover: u128, occupied: u128) -> Self {
        Self {
            mover,
            occupied,
            mover_threats: grid.threats(mover, occupied),
            other_threats: grid.threats(mover ^ occupied, occupied),
            empty: grid.cells() - occupied.count(),
        }
    }

    pub fn of(grid: &Grid, game: &Game) -> Self {
        let discs = |seat| grid.discs(game.board(), seat);
        let mover = discs(game.to_move());
        Self::new(grid, mover, mover | discs(game.rules().seat_after(game.to_move())))
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn after(&self, grid: &Grid, cell: u128) -> Self {
        let occupied = self.occupied | cell;
        Self {
            mover: self.mover ^ self.occupied,
            occupied,
            mover_threats: self.other_threats & !cell,
            other_threats: grid.threats(self.mover | cell, occupied),
            empty: self.empty - 1,
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn wins(&self, grid: &Grid) -> u128 {
        grid.playable(self.occupied) & self.mover_threats
    }

    /// The moves after which the other side has no win in one.
    #[cfg_attr(optimized, inline(always))]
    pub fn safe_moves(&self, grid: &Grid) -> u128 {
        let playable = grid.playable(self.occupied);
        let blocks = playable & self.other_threats;
        let moves = match blocks {
            0 => playable,
            _ if blocks.without_lowest() == 0 => blocks,
            _ => 0,
        };
        moves & !(self.other_threats >> 1)
    }

    /// A hash of the position, which differs from one `salt` to the next. It is never 0.
    #[cfg_attr(optimized, inline(always))]
    pub fn hash(&self, salt: u64) -> u64 {
        hash(self.mover, self.occupied, salt)
    }

    /// The hash of [`Self::after`], without the work of finding its threats.
    #[cfg_attr(optimized, inline(always))]
    pub fn hash_after(&self, cell: u128, salt: u64) -> u64 {
        hash(self.mover ^ self.occupied, self.occupied | cell, salt)
    }
}

#[cfg_attr(optimized, inline(always))]
fn hash(mover: u128, occupied: u128, salt: u64) -> u64 {
    // Each column's sum is unique to its discs, and stays within the column.
    let key = mover + occupied;
    let fold = |word: u64, factor: u64| {
        let product = u128::from(word) * u128::from(factor);
        product as u64 ^ (product >> 64) as u64
    };
    let low = fold(key as u64 ^ salt, 0x9e37_79b9_7f4a_7c15);
    fold(low ^ (key >> 64) as u64, 0xbf58_476d_1ce4_e5b9) | 1
}

/// The cells of each column.
pub const COLUMNS: [u128; MAX_SIDE] = {
    let mut columns = [0; MAX_SIDE];
    let mut column = 0;
    while column < MAX_SIDE {
        columns[column] = ((1 << MAX_SIDE) - 1) << (column * STRIDE);
        column += 1;
    }
    columns
};

#[cfg_attr(optimized, inline(always))]
pub fn column_of(cell: u128) -> usize {
    cell.trailing_zeros() as usize / STRIDE
}

/// A bit for each column that has one of `cells`.
#[cfg_attr(optimized, inline(always))]
pub fn columns_of(cells: u128) -> u32 {
    (0..MAX_SIDE).fold(0, |bits, column| bits | u32::from(cells & COLUMNS[column] != 0) << column)
}
