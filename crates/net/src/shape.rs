//! The boards that the net knows. All are laid out alike in two words, so each shift is a constant.

use connect4_rules::Rules;
use connect4_rules::bitboard::Geometry;

pub const MIN_SIDE: usize = 4;
pub const MAX_SIDE: usize = 10;
pub const STRIDE: usize = MAX_SIDE + 1;

/// Rules that the net has not learned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the net needs two players, lines of four and a board from {MIN_SIDE}x{MIN_SIDE} to \
    {MAX_SIDE}x{MAX_SIDE}, and this game is {0}"
)]
pub struct UnknownRules(pub Rules);

pub fn check_rules(rules: Rules) -> Result<(), UnknownRules> {
    let fits = [rules.columns(), rules.rows()].iter().all(|n| (MIN_SIDE..=MAX_SIDE).contains(n));
    let is_known = fits && rules.seats() == 2 && rules.connect() == 4;
    if is_known { Ok(()) } else { Err(UnknownRules(rules)) }
}

/// Whether the net knows the rules, and the board is too large for the solver to answer every
/// position while somebody waits.
pub fn is_needed(rules: Rules) -> bool {
    check_rules(rules).is_ok() && rules.cells() > Rules::STANDARD.cells()
}

/// A board of up to 10x10 with lines of four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    bottom: u128,
    board: u128,
    even_depths: u128,
    columns: u32,
    rows: u32,
}

impl Shape {
    pub fn new(columns: usize, rows: usize) -> Self {
        // The net reads its weights unchecked, at places that follow from these sizes.
        assert!([columns, rows].iter().all(|side| (MIN_SIDE..=MAX_SIDE).contains(side)));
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
    pub fn spread<G: Geometry>(from: G, mut cells: G::Word) -> u128 {
        let mut spread = 0;
        for (column, mask) in COLUMNS.iter().enumerate() {
            spread |= (cells & from.column(0)).into() << (column * STRIDE) & mask;
            cells = cells >> from.stride();
        }
        spread
    }
}

impl Geometry for Shape {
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
