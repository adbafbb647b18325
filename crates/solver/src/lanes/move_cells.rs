//! A node's moves as vectors.
//!
//! A board of nine columns needs two vectors of eight lanes, but most of its nodes have a column
//! without a safe move. Their moves can be packed into one vector. They keep their order, so the
//! search takes the same course either way.

use connect4_rules::bitboard::Geometry;

use super::{ByColumn, Lanes};

pub struct MoveCells<'a, L: Lanes> {
    cells: L,
    columns: &'a ByColumn<L::Word>,
    /// The lanes in use.
    width: u32,
    packed: Option<L>,
}

impl<'a, L: Lanes> MoveCells<'a, L> {
    /// Unless it `may_pack`, a move's lane is its column.
    #[cfg_attr(optimized, inline(always))]
    pub fn new<G: Geometry<Word = L::Word>>(
        geometry: G,
        columns: &'a ByColumn<L::Word>,
        cells: L::Word,
        may_pack: bool,
    ) -> Self {
        let mut moves =
            Self { cells: L::splat(cells), columns, width: geometry.columns(), packed: None };
        if may_pack && (moves.width as usize).div_ceil(L::WIDTH) == 2 {
            let (left, right) = (moves.chunk(0), moves.chunk(L::WIDTH));
            moves.packed = left.packed(right, left.nonzero() | right.nonzero() << L::WIDTH);
            if moves.packed.is_some() {
                moves.width = L::WIDTH as u32;
            }
        }
        moves
    }

    /// The first lane of each vector.
    #[cfg_attr(optimized, inline(always))]
    pub fn chunks(&self) -> impl Iterator<Item = usize> + use<L> {
        L::chunks(self.width)
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn chunk(&self, first: usize) -> L {
        match self.packed {
            Some(packed) => packed,
            None => self.cells & self.columns.load(first),
        }
    }
}
