//! Buckets of one cache line, with three entries that each hold their whole 128-bit key.
//!
//! ```text
//! word 0: version    word 1: three fields of 20 bits (weight, upper, lower)    words 2 to 7: keys
//! ```
//!
//! The version is odd while a thread writes, and a reader that sees it change discards what it
//! read. Nobody waits: a busy bucket is a miss for a reader and a lost entry for a writer.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use connect4_rules::Bounds;

pub const WORDS: usize = 8;
const ENTRIES: usize = 3;
const FIELD_BITS: usize = 20;
const FIELD: u64 = (1 << FIELD_BITS) - 1;
const WEIGHT_SHIFT: u32 = 16;
/// Each bound is stored as its distance from this, so that a blank entry claims nothing.
const EXTREME: i32 = Bounds::ANY.upper;

#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub bucket: &'a [AtomicU64; WORDS],
}

impl<'a> Slot<'a> {
    #[cfg_attr(optimized, inline(always))]
    pub fn new(bucket: &'a [AtomicU64; WORDS]) -> Self {
        Self { bucket }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn bounds(self, key: u128) -> Bounds {
        let version = self.bucket[0].load(Acquire);
        let (fields, mut field) = (self.bucket[1].load(Relaxed), 0);
        for entry in 0..ENTRIES {
            field |=
                select_unpredictable(self.holds(entry, key), fields >> (entry * FIELD_BITS), 0);
        }
        fence(Acquire);
        let whole = version & 1 == 0 && self.bucket[0].load(Relaxed) == version;
        decode(select_unpredictable(whole, field, 0))
    }

    /// Overwrites the position's own entry if it has one, and otherwise the cheapest.
    #[cfg_attr(optimized, inline(always))]
    pub fn store(self, key: u128, bounds: Bounds, weight: u64) {
        let version = self.bucket[0].load(Relaxed) & !1;
        if self.bucket[0].compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let (mut victim, mut old) = (u64::MAX, 0);
        for entry in 0..ENTRIES {
            let (is_own, field) = (self.holds(entry, key), self.field(entry));
            victim = victim.min(select_unpredictable(is_own, 0, field + 1) << 2 | entry as u64);
            old |= select_unpredictable(is_own, field, 0);
        }
        let entry = (victim as usize & 3).min(ENTRIES - 1);
        let Bounds { lower, upper } = decode(old).and(bounds);
        let field = weight.max(old >> WEIGHT_SHIFT) << WEIGHT_SHIFT
            | ((EXTREME - upper) << 8 | (EXTREME + lower)) as u64;
        let mut others = self.bucket[1].load(Relaxed) & !(FIELD << (entry * FIELD_BITS));
        // Costly entries age as others come by, or those of finished searches would stay for good.
        let turn = (version >> 1) as usize % (ENTRIES + 1);
        let shift = turn * FIELD_BITS;
        others -= u64::from(others >> shift & FIELD >= 1 << WEIGHT_SHIFT) << WEIGHT_SHIFT << shift;
        self.bucket[1].store(others | field << (entry * FIELD_BITS), Relaxed);
        self.bucket[2 + 2 * entry].store(key as u64, Relaxed);
        self.bucket[3 + 2 * entry].store((key >> 64) as u64, Relaxed);
        self.bucket[0].store(version + 2, Release);
    }

    #[cfg_attr(optimized, inline(always))]
    fn holds(self, entry: usize, key: u128) -> bool {
        let low = self.bucket[2 + 2 * entry].load(Relaxed) ^ key as u64;
        let high = self.bucket[3 + 2 * entry].load(Relaxed) ^ (key >> 64) as u64;
        low | high == 0
    }

    #[cfg_attr(optimized, inline(always))]
    fn field(self, entry: usize) -> u64 {
        self.bucket[1].load(Relaxed) >> (entry * FIELD_BITS) & FIELD
    }
}

#[cfg_attr(optimized, inline(always))]
fn decode(field: u64) -> Bounds {
    Bounds::new((field & 255) as i32 - EXTREME, EXTREME - (field >> 8 & 255) as i32)
}
