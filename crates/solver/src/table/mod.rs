//! Transposition tables: the bounds proved so far, by position.
//!
//! Keys are exact at every size, so an entry can be lost but never mistaken for another, and any
//! number of threads may use a table at once. Boards of up to 64 bits use `packed` buckets, and
//! larger ones `wide` buckets.

mod packed;
mod storage;
mod wide;

use std::sync::atomic::AtomicU64;

use connect4_machine::prefetch;
use connect4_rules::Bounds;
use connect4_rules::bitboard::{Geometry, Word};

pub use storage::Memory;

/// 2^64 divided by the golden ratio. It is odd, so multiplying by it loses nothing.
const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A well-mixed summary of a key. Keys of up to 64 bits all have different ones.
#[cfg_attr(optimized, inline(always))]
pub fn fingerprint<W: Word>(key: W) -> u64 {
    let key: u128 = key.into();
    let high = ((key >> 64) as u64).wrapping_mul(SCATTER).rotate_left(32);
    (key as u64 ^ high).wrapping_mul(SCATTER)
}

/// The size of a subtree, on a scale of 4 bits.
#[cfg_attr(optimized, inline(always))]
fn weight(cost: u64) -> u64 {
    u64::from((cost | 1).ilog2().min(15))
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    words: &'a [AtomicU64],
}

impl<'a> Table<'a> {
    /// Where the position with `key` is kept.
    #[cfg_attr(optimized, inline(always))]
    pub fn slot<G: Geometry>(self, geometry: G, key: G::Word) -> Slot<'a, G::Word> {
        let hash = fingerprint(key);
        if G::Word::BITS == u64::BITS {
            let buckets = self.words.as_chunks().0;
            let unused = u64::BITS - geometry.columns() * geometry.stride();
            Slot::Packed(packed::Slot::new(&buckets[scale(hash << unused, buckets.len())], hash))
        } else {
            let buckets = self.words.as_chunks().0;
            Slot::Wide(wide::Slot::new(&buckets[scale(hash, buckets.len())]), key)
        }
    }
}

/// Maps the range of `u64` onto `0..count`, keeping the order. `count` need not be a power of two.
#[cfg_attr(optimized, inline(always))]
fn scale(hash: u64, count: usize) -> usize {
    ((u128::from(hash) * count as u128) >> 64) as usize
}

/// One position's place in a table. The variant follows from the word type, at compile time.
#[derive(Clone, Copy)]
pub enum Slot<'a, W> {
    Packed(packed::Slot<'a>),
    Wide(wide::Slot<'a>, W),
}

impl<W: Word> Slot<'_, W> {
    /// Starts to bring the bucket into the cache.
    #[cfg_attr(optimized, inline(always))]
    pub fn prefetch(self) {
        prefetch(match self {
            Self::Packed(slot) => &slot.bucket[0],
            Self::Wide(slot, _) => &slot.bucket[0],
        });
    }

    /// What is known of the position's score.
    #[cfg_attr(optimized, inline(always))]
    pub fn bounds(self) -> Bounds {
        match self {
            Self::Packed(slot) => slot.bounds(),
            Self::Wide(slot, key) => slot.bounds(key.into()),
        }
    }

    /// Adds `bounds`, which took `cost` nodes to prove, to what is known.
    #[cfg_attr(optimized, inline(always))]
    pub fn store(self, bounds: Bounds, cost: u64) {
        match self {
            Self::Packed(slot) => slot.store(bounds, weight(cost)),
            Self::Wide(slot, key) => slot.store(key.into(), bounds, weight(cost)),
        }
    }
}
