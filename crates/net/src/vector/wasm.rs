//! WebAssembly's vectors, which this build may assume.

#![allow(unsafe_code)]

use std::arch::wasm32::*;

use crate::forward::Vector;
use crate::forward::{self, Judgement};
use crate::inputs::Query;
use crate::shape::Shape;
use crate::weights::{Side, UNITS};

const LANES: usize = 8;

pub fn judge(side: &Side, shape: &Shape, query: &Query) -> Judgement {
    forward::judge::<v128, { UNITS / LANES }>(side, shape, query)
}

impl Vector for v128 {
    type Sums = v128;

    #[cfg_attr(optimized, inline(always))]
    fn zero() -> Self {
        i16x8_splat(0)
    }

    #[cfg_attr(optimized, inline(always))]
    fn widen(bytes: &[i8]) -> Self {
        // SAFETY: the slice has the bytes.
        unsafe { i16x8_load_extend_i8x8(bytes[..LANES].as_ptr()) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn load(lanes: &[i16]) -> Self {
        // SAFETY: the slice is as long as the register, and the load needs no alignment.
        unsafe { v128_load(lanes[..LANES].as_ptr().cast()) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(self, lanes: &mut [i16]) {
        // SAFETY: the slice is as long as the register, and the store needs no alignment.
        unsafe { v128_store(lanes[..LANES].as_mut_ptr().cast(), self) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn repeat([low, high]: [i16; 2]) -> Self {
        i32x4_splat(i32::from(high) << 16 | i32::from(low.cast_unsigned()))
    }

    #[cfg_attr(optimized, inline(always))]
    fn add(self, other: Self) -> Self {
        i16x8_add(self, other)
    }

    #[cfg_attr(optimized, inline(always))]
    fn rectify(self) -> Self {
        i16x8_max(self, Self::zero())
    }

    #[cfg_attr(optimized, inline(always))]
    fn no_sums() -> Self::Sums {
        Self::zero()
    }

    #[cfg_attr(optimized, inline(always))]
    fn add_products(self, other: Self, sums: Self::Sums) -> Self::Sums {
        i32x4_add(sums, i32x4_dot_i16x8(self, other))
    }

    #[cfg_attr(optimized, inline(always))]
    fn store_sums(sums: Self::Sums, lanes: &mut [i32]) {
        // SAFETY: the slice is as long as the register, and the store needs no alignment.
        unsafe { v128_store(lanes[..LANES / 2].as_mut_ptr().cast(), sums) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn total(sums: Self::Sums) -> i32 {
        let mut lanes = [0; LANES / 2];
        Self::store_sums(sums, &mut lanes);
        lanes.into_iter().fold(0, i32::wrapping_add)
    }
}
