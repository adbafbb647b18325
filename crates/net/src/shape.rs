//! The boards that the net knows: those of the solver, with lines of four.

use connect4_rules::Rules;
use connect4_rules::bitboard::Geometry;

pub const MAX_COLUMNS: usize = Rules::MAX_SIDE;

/// Rules that the net has not learned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the net needs two players, lines of four and a board with columns x (rows + 1) up to 128, \
    and this game is {0}"
)]
pub struct UnknownRules(pub Rules);

pub fn check_rules(rules: Rules) -> Result<(), UnknownRules> {
    let fits = Shape::fits(rules.columns(), rules.rows());
    let is_known = fits && rules.seats() == 2 && rules.connect() == 4;
    if is_known { Ok(()) } else { Err(UnknownRules(rules)) }
}

/// Whether the net knows the rules, and the board is too large for the solver to answer every
/// position while somebody waits.
pub fn is_needed(rules: Rules) -> bool {
    check_rules(rules).is_ok() && rules.cells() > Rules::STANDARD.cells()
}

/// A board with lines of four, in two words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    bottom: u128,
    board: u128,
    even_depths: u128,
    columns: u32,
    rows: u32,
    stride: u32,
}

impl Shape {
    pub fn fits(columns: usize, rows: usize) -> bool {
        [columns, rows].iter().all(|side| (1..=Rules::MAX_SIDE).contains(side))
            && columns * (rows + 1) <= u128::BITS as usize
    }

    pub fn new(columns: usize, rows: usize) -> Self {
        Self::with_stride(columns as u32, rows as u32, rows as u32 + 1)
    }

    pub fn of(rules: Rules) -> Self {
        Self::new(rules.columns(), rules.rows())
    }

    /// The board of `geometry`, with each cell at the same bit.
    pub fn like<G: Geometry>(geometry: G) -> Self {
        Self::with_stride(geometry.columns(), geometry.rows(), geometry.stride())
    }

    fn with_stride(columns: u32, rows: u32, stride: u32) -> Self {
        // The net reads its weights unchecked, at places that follow from these sizes.
        assert!(Self::fits(columns as usize, rows as usize));
        let bottom = (0..columns).fold(0, |bits, column| bits | 1 << (column * stride));
        let even_depths = (0..rows).rev().step_by(2).fold(0, |bits, row| bits | bottom << row);
        let board = (bottom << rows) - bottom;
        Self { bottom, board, even_depths, columns, rows, stride }
    }

    /// The cells of the column with this index.
    #[cfg_attr(optimized, inline(always))]
    pub fn cells_of(&self, column: usize) -> u128 {
        self.column(column as u32)
    }

    /// The index of the column that holds `cell`.
    #[cfg_attr(optimized, inline(always))]
    pub fn index_of(&self, cell: u128) -> usize {
        self.column_of(cell).index()
    }

    /// A bit for each column that has one of `cells`.
    #[cfg_attr(optimized, inline(always))]
    pub fn columns_of(&self, mut cells: u128) -> u32 {
        let (first, mut bits) = ((1 << self.rows) - 1, 0);
        for column in 0..self.columns {
            bits |= u32::from(cells as u32 & first != 0) << column;
            cells >>= self.stride();
        }
        bits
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

    /// The range tells the compiler that no shift crosses a whole word, which halves their cost.
    #[cfg_attr(optimized, inline(always))]
    fn stride(self) -> u32 {
        self.stride.clamp(2, Rules::MAX_SIDE as u32 + 1)
    }
}
