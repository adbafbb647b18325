//! What the search asks of vector registers, and the same in plain integers for any processor.

mod by_column;
mod halves;
mod move_cells;
mod plain;

pub use by_column::ByColumn;
pub use halves::Halves;
pub use move_cells::MoveCells;

use connect4_rules::bitboard::Bits;

/// The widest board, rounded up to whole vectors.
pub const MAX_COLUMNS: usize = 32;
/// The size of the ordering net's hidden layer.
pub const UNITS: usize = 128;

/// Sixty-four bits for each column.
pub type Plane = [u64; MAX_COLUMNS];

/// A weight for each unit.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Row(pub [i16; UNITS]);

/// Bitboards side by side, one for each of `WIDTH` columns. A plain word is the case of one.
pub trait Lanes: Bits {
    const WIDTH: usize;

    fn load(planes: &[Plane], first: usize) -> Self;
    fn store(self, planes: &mut [Plane], first: usize);
    /// Stores the low 32 bits of each lane.
    fn store_numbers(self, numbers: &mut [i32; MAX_COLUMNS], first: usize);
    /// A bit for each lane that is not zero.
    fn nonzero(self) -> u32;
    /// The number of set bits times `weight`, right in the low 32 bits of each lane.
    fn weigh(self, weight: i32) -> Self;

    /// The `chosen` lanes of this vector and the `next` in their order, and then zeros. `None` if
    /// they are too many, or if the processor has no quick way.
    #[cfg_attr(optimized, inline(always))]
    fn packed(self, _next: Self, _chosen: u32) -> Option<Self> {
        None
    }

    /// The same for the bits of two together.
    #[cfg_attr(optimized, inline(always))]
    fn weigh_both(self, other: Self, weight: i32) -> Self {
        self.weigh(weight).plus(other.weigh(weight))
    }

    /// The same for lanes with one bit at most.
    #[cfg_attr(optimized, inline(always))]
    fn weigh_single(self, weight: i32) -> Self {
        self.weigh(weight)
    }

    /// The first column of each vector that a board of this width needs.
    #[cfg_attr(optimized, inline(always))]
    fn chunks(columns: u32) -> impl Iterator<Item = usize> {
        (0..(columns as usize).min(MAX_COLUMNS).div_ceil(Self::WIDTH))
            .map(|chunk| chunk * Self::WIDTH)
    }
}

/// The hidden layer of the ordering net, held in registers.
pub trait Units: Copy {
    fn load(row: &Row) -> Self;
    fn add(self, row: &Row) -> Self;
    /// The dot product of `row` with the units that are positive.
    fn activate(self, row: &Row) -> i32;
}
