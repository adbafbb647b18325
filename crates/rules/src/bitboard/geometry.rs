use super::{Bits, Word};
use crate::{Column, Rules};

/// The shape of a board that fits a word. Search code is generic over it, so that on
/// [`Standard`] every mask and shift is a constant.
pub trait Geometry: Copy + Send + Sync + 'static {
    type Word: Word;
    /// Whether this is the 7x6 board with lines of four.
    const IS_STANDARD: bool;

    fn columns(self) -> u32;
    fn rows(self) -> u32;
    fn connect(self) -> u32;
    /// The bottom cell of every column.
    fn bottom(self) -> Self::Word;
    /// Every cell, without the spare bits.
    fn board(self) -> Self::Word;
    /// The top row, and every second row below it.
    fn even_depths(self) -> Self::Word;

    /// The distance in bits between neighbours in a row.
    #[cfg_attr(optimized, inline(always))]
    fn stride(self) -> u32 {
        self.rows() + 1
    }

    #[cfg_attr(optimized, inline(always))]
    fn cells(self) -> u32 {
        self.columns() * self.rows()
    }

    #[cfg_attr(optimized, inline(always))]
    fn cell(self, column: u32, row: u32) -> Self::Word {
        Self::Word::ONE << (column * self.stride() + row)
    }

    /// The cells of one column.
    #[cfg_attr(optimized, inline(always))]
    fn column(self, column: u32) -> Self::Word {
        self.cell(column, self.rows()).minus(self.cell(column, 0))
    }

    /// The column that holds the lowest set bit of `cell`.
    #[cfg_attr(optimized, inline(always))]
    fn column_of(self, cell: Self::Word) -> Column {
        Column::at((cell.first_index() / self.stride()) as usize)
    }

    /// The cells where a disc can land.
    #[cfg_attr(optimized, inline(always))]
    fn playable(self, occupied: Self::Word) -> Self::Word {
        occupied.plus(self.bottom()) & self.board()
    }

    /// `bits` seen in a mirror, spare bits included.
    #[cfg_attr(optimized, inline(always))]
    fn mirror(self, bits: Self::Word) -> Self::Word {
        let first = (Self::Word::ONE << self.stride()).minus(Self::Word::ONE);
        let mut mirrored = Self::Word::ZERO;
        for column in 0..self.columns() {
            mirrored = mirrored << self.stride() | bits >> (column * self.stride()) & first;
        }
        mirrored
    }
}

/// Seven columns, six rows and lines of four.
#[derive(Clone, Copy, Debug)]
pub struct Standard;

impl Geometry for Standard {
    type Word = u64;
    const IS_STANDARD: bool = true;

    #[cfg_attr(optimized, inline(always))]
    fn columns(self) -> u32 {
        7
    }

    #[cfg_attr(optimized, inline(always))]
    fn rows(self) -> u32 {
        6
    }

    #[cfg_attr(optimized, inline(always))]
    fn connect(self) -> u32 {
        4
    }

    #[cfg_attr(optimized, inline(always))]
    fn bottom(self) -> u64 {
        0x0408_1020_4081
    }

    #[cfg_attr(optimized, inline(always))]
    fn board(self) -> u64 {
        self.bottom() * 0b11_1111
    }

    #[cfg_attr(optimized, inline(always))]
    fn even_depths(self) -> u64 {
        self.bottom() * 0b10_1010
    }
}

/// Any board that fits the word `W`.
#[derive(Clone, Copy, Debug)]
pub struct AnySize<W> {
    bottom: W,
    board: W,
    even_depths: W,
    columns: u32,
    rows: u32,
    connect: u32,
}

impl<W: Word> AnySize<W> {
    pub fn new(rules: Rules) -> Option<Self> {
        Self::with_stride(rules, rules.rows() as u32 + 1)
    }

    fn with_stride(rules: Rules, stride: u32) -> Option<Self> {
        let (columns, rows) = (rules.columns() as u32, rules.rows() as u32);
        if rows >= stride || columns * stride > W::BITS {
            return None;
        }
        let bottom = (0..columns).fold(W::ZERO, |bits, column| bits | W::ONE << (column * stride));
        let board = (bottom << rows).minus(bottom);
        let even_depths =
            (0..rows).rev().step_by(2).fold(W::ZERO, |bits, row| bits | bottom << row);
        Some(Self { bottom, board, even_depths, columns, rows, connect: rules.connect() as u32 })
    }
}

impl<W: Word> Geometry for AnySize<W> {
    type Word = W;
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
        self.connect
    }

    #[cfg_attr(optimized, inline(always))]
    fn bottom(self) -> W {
        self.bottom
    }

    #[cfg_attr(optimized, inline(always))]
    fn board(self) -> W {
        self.board
    }

    #[cfg_attr(optimized, inline(always))]
    fn even_depths(self) -> W {
        self.even_depths
    }
}

/// A board of up to ten rows with lines of four. All are laid out alike, so each shift is a constant.
#[derive(Clone, Copy, Debug)]
pub struct UpToTen(AnySize<u128>);

impl UpToTen {
    const STRIDE: u32 = 11;

    pub fn new(rules: Rules) -> Option<Self> {
        AnySize::with_stride(rules, Self::STRIDE).filter(|_| rules.connect() == 4).map(Self)
    }
}

impl Geometry for UpToTen {
    type Word = u128;
    const IS_STANDARD: bool = false;

    #[cfg_attr(optimized, inline(always))]
    fn columns(self) -> u32 {
        self.0.columns
    }

    #[cfg_attr(optimized, inline(always))]
    fn rows(self) -> u32 {
        self.0.rows
    }

    #[cfg_attr(optimized, inline(always))]
    fn connect(self) -> u32 {
        4
    }

    #[cfg_attr(optimized, inline(always))]
    fn bottom(self) -> u128 {
        self.0.bottom
    }

    #[cfg_attr(optimized, inline(always))]
    fn board(self) -> u128 {
        self.0.board
    }

    #[cfg_attr(optimized, inline(always))]
    fn even_depths(self) -> u128 {
        self.0.even_depths
    }

    #[cfg_attr(optimized, inline(always))]
    fn stride(self) -> u32 {
        Self::STRIDE
    }
}

/// The fastest geometry for a board. A search matches on this once, as it starts.
#[derive(Clone, Copy, Debug)]
pub enum Layout {
    Standard(Standard),
    Narrow(AnySize<u64>),
    Wide(AnySize<u128>),
}

impl Layout {
    /// The layout for the board of `rules`, whatever the number of players, if it fits 128 bits.
    pub fn of(rules: Rules) -> Option<Self> {
        if (rules.columns(), rules.rows(), rules.connect()) == (7, 6, 4) {
            return Some(Self::Standard(Standard));
        }
        AnySize::new(rules).map(Self::Narrow).or_else(|| AnySize::new(rules).map(Self::Wide))
    }
}
