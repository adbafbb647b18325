//! Chance that follows from a seed.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

use crate::{Column, ColumnSet};

/// A seed for part number `part` of a seeded job: a game of a run, or a seat of a game.
///
/// The parts' random choices are unrelated, and the same on every platform.
pub const fn derive_seed(seed: u64, part: u64) -> u64 {
    scramble(scramble(seed).wrapping_add(part))
}

/// The output function of SplitMix64.
const fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// The engine's source of chance, which gives the same draws on every platform.
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform in `0..bound`, for a bound far below 2^32.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        (((self.bits() >> 32) * bound as u64) >> 32) as usize
    }

    #[inline]
    pub fn happens(&mut self, chance: Chance) -> bool {
        self.bits() >> 32 < chance.0
    }

    #[inline]
    pub fn pick(&mut self, columns: ColumnSet) -> Option<Column> {
        columns.iter().nth(self.below(columns.len()))
    }

    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// A probability in units of 2^-32, so that drawing needs no floating point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance(u64);

impl Chance {
    /// Clamps `probability` to the range from 0 to 1.
    pub const fn new(probability: f64) -> Self {
        Self((probability.clamp(0.0, 1.0) * (1u64 << 32) as f64) as u64)
    }
}
