//! Buckets of two entries, each a single word, so that no thread can ever see half of one.
//!
//! ```text
//! 63           16 15    12 11     6 5      0
//! |    check    | weight |  upper |  lower |
//! ```
//!
//! Why 48 bits of check are an exact key: a key has `k` bits, and its hash modulo 2^k is one to
//! one. The bucket is that hash scaled down to the table, so the hashes of one bucket are a run of
//! consecutive numbers. As long as the run is at most 2^48 long, they differ in their low 48 bits.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use connect4_rules::Bounds;

pub const WORDS: usize = 2;
const DATA_BITS: u32 = 16;
const DATA: u64 = (1 << DATA_BITS) - 1;
const WEIGHT_SHIFT: u32 = 12;
/// Each bound is stored as its distance from this, so that a blank entry claims nothing.
const EXTREME: i32 = 32;

/// The fewest buckets with which keys of `key_bits` are exact.
pub fn min_buckets(key_bits: u32) -> usize {
    1 << key_bits.saturating_sub(u64::BITS - DATA_BITS)
}

#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub bucket: &'a [AtomicU64; WORDS],
    check: u64,
}

impl<'a> Slot<'a> {
    #[cfg_attr(optimized, inline(always))]
    pub fn new(bucket: &'a [AtomicU64; WORDS], hash: u64) -> Self {
        Self { bucket, check: hash << DATA_BITS }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn bounds(self) -> Bounds {
        decode(self.own_data(self.bucket[0].load(Relaxed), self.bucket[1].load(Relaxed)))
    }

    /// Overwrites the position's own entry if it has one, and otherwise the cheaper of the two.
    #[cfg_attr(optimized, inline(always))]
    pub fn store(self, bounds: Bounds, weight: u64) {
        let (first, second) = (self.bucket[0].load(Relaxed), self.bucket[1].load(Relaxed));
        let rank = |entry: u64| if entry ^ self.check <= DATA { 0 } else { (entry & DATA) + 1 };
        let old = self.own_data(first, second);
        let Bounds { lower, upper } = decode(old).and(bounds);
        let data = weight.max(old >> WEIGHT_SHIFT) << WEIGHT_SHIFT
            | ((EXTREME - upper) << 6 | (EXTREME + lower)) as u64;
        let victim = usize::from(rank(second) < rank(first));
        self.bucket[victim].store(self.check | data, Relaxed);
        // Costly entries age as others come by, or those of finished searches would stay for good.
        let survivor = if victim == 0 { second } else { first };
        let ages = (self.check >> 40 & 3 == 0) & (survivor & DATA >= 1 << WEIGHT_SHIFT);
        self.bucket[1 - victim].store(survivor - (u64::from(ages) << WEIGHT_SHIFT), Relaxed);
    }

    #[cfg_attr(optimized, inline(always))]
    fn own_data(self, first: u64, second: u64) -> u64 {
        let nearest = (first ^ self.check).min(second ^ self.check);
        std::hint::select_unpredictable(nearest <= DATA, nearest, 0)
    }
}

#[cfg_attr(optimized, inline(always))]
fn decode(data: u64) -> Bounds {
    Bounds::new((data & 63) as i32 - EXTREME, EXTREME - (data >> 6 & 63) as i32)
}
