use connect4_machine::{Pages, memory_limit};
use connect4_rules::bitboard::{Geometry, Word};

use super::{Table, packed, wide};
use crate::SolverError;

/// Both fit the second-level cache beside the move orderer's weights, and hold about as many entries.
const SMALL_PACKED_BYTES: usize = 256 << 10;
const SMALL_WIDE_BYTES: usize = 768 << 10;

/// The storage of one table.
pub struct Memory(Pages);

impl Memory {
    /// The table that threads share, of at most `bytes`.
    pub fn shared<G: Geometry>(geometry: G, bytes: usize) -> Result<Self, SolverError> {
        let needed = min_bytes(geometry);
        if bytes < needed {
            return Err(SolverError::TooLittleMemory { asked: bytes, needed });
        }
        // A table of the usual size is not refused, so it shrinks to fit a small container.
        let is_usual = bytes <= memory_limit::NEVER_REFUSED;
        let bytes = if is_usual { memory_limit::modest(bytes).max(needed) } else { bytes };
        Pages::try_new(bytes / size_of::<u64>()).map(Self).ok_or(SolverError::OutOfMemory(bytes))
    }

    /// A thread's own table, to go with a shared one of `shared_bytes`.
    pub fn small<G: Geometry>(geometry: G, shared_bytes: usize) -> Self {
        let bytes = if G::Word::BITS == u64::BITS { SMALL_PACKED_BYTES } else { SMALL_WIDE_BYTES };
        Self(Pages::new(bytes.min(shared_bytes).max(min_bytes(geometry)) / size_of::<u64>()))
    }

    pub fn blank_copy(&self) -> Self {
        Self(Pages::new(self.0.words().len()))
    }

    pub fn table(&self) -> Table<'_> {
        Table { words: self.0.words() }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

fn min_bytes<G: Geometry>(geometry: G) -> usize {
    let words = match G::Word::BITS {
        u64::BITS => packed::WORDS * packed::min_buckets(geometry.columns() * geometry.stride()),
        _ => wide::WORDS,
    };
    words * size_of::<u64>()
}
