//! Lanes of 128 bits, as two vectors of 64-bit lanes: one for the low halves and one for the high.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use connect4_rules::bitboard::Bits;

use super::{Lanes, Plane};
use crate::lanes::MAX_COLUMNS;

const HALF: u32 = u64::BITS;

#[derive(Clone, Copy)]
pub struct Halves<L> {
    low: L,
    high: L,
}

macro_rules! by_halves {
    ($($operator:ident $method:ident),*) => {$(
        impl<L: Bits> $operator for Halves<L> {
            type Output = Self;

            #[cfg_attr(optimized, inline(always))]
            fn $method(self, other: Self) -> Self {
                Self { low: self.low.$method(other.low), high: self.high.$method(other.high) }
            }
        }
    )*};
}

by_halves!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<L: Bits> Not for Halves<L> {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn not(self) -> Self {
        Self { low: !self.low, high: !self.high }
    }
}

/// No shift of the search is by 0, or as far as a half: a board has at most 26 rows.
impl<L: Bits> Shl<u32> for Halves<L> {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn shl(self, bits: u32) -> Self {
        debug_assert!((1..HALF).contains(&bits));
        Self { low: self.low << bits, high: self.high << bits | self.low >> (HALF - bits) }
    }
}

impl<L: Bits> Shr<u32> for Halves<L> {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn shr(self, bits: u32) -> Self {
        debug_assert!((1..HALF).contains(&bits));
        Self { low: self.low >> bits | self.high << (HALF - bits), high: self.high >> bits }
    }
}

impl<L: Bits<Word = u64>> Bits for Halves<L> {
    type Word = u128;

    #[cfg_attr(optimized, inline(always))]
    fn splat(word: u128) -> Self {
        Self { low: L::splat(word as u64), high: L::splat((word >> HALF) as u64) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn where_zero(self) -> Self {
        let zero = (self.low | self.high).where_zero();
        Self { low: zero, high: zero }
    }

    #[cfg_attr(optimized, inline(always))]
    fn plus(self, other: Self) -> Self {
        let low = self.low.plus(other.low);
        let carry = (self.low & other.low | (self.low | other.low) & !low) >> (HALF - 1);
        Self { low, high: self.high.plus(other.high).plus(carry) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn minus(self, other: Self) -> Self {
        let low = self.low.minus(other.low);
        let borrow = (!self.low & other.low | (!self.low | other.low) & low) >> (HALF - 1);
        Self { low, high: self.high.minus(other.high).minus(borrow) }
    }
}

impl<L: Lanes<Word = u64>> Lanes for Halves<L> {
    const WIDTH: usize = L::WIDTH;

    #[cfg_attr(optimized, inline(always))]
    fn load(planes: &[Plane], first: usize) -> Self {
        Self { low: L::load(planes, first), high: L::load(&planes[1..], first) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(self, planes: &mut [Plane], first: usize) {
        self.low.store(planes, first);
        self.high.store(&mut planes[1..], first);
    }

    #[cfg_attr(optimized, inline(always))]
    fn store_numbers(self, numbers: &mut [i32; MAX_COLUMNS], first: usize) {
        self.low.store_numbers(numbers, first);
    }

    #[cfg_attr(optimized, inline(always))]
    fn nonzero(self) -> u32 {
        (self.low | self.high).nonzero()
    }

    #[cfg_attr(optimized, inline(always))]
    fn weigh(self, weight: i32) -> Self {
        Self { low: self.low.weigh_both(self.high, weight), high: L::splat(0) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn packed(self, next: Self, chosen: u32) -> Option<Self> {
        let low = self.low.packed(next.low, chosen)?;
        Some(Self { low, high: self.high.packed(next.high, chosen)? })
    }

    #[cfg_attr(optimized, inline(always))]
    fn weigh_single(self, weight: i32) -> Self {
        Self { low: (self.low | self.high).weigh_single(weight), high: L::splat(0) }
    }
}
