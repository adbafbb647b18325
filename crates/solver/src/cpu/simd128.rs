//! Two children to a vector, in a WebAssembly module that is built with SIMD.

#![allow(unsafe_code, unused_unsafe, reason = "WebAssembly's intrinsics are safe")]

use std::arch::wasm32::*;
use std::mem::transmute;

use connect4_rules::Node;
use connect4_rules::bitboard::{Bits, Geometry};

use super::macros::{entry_points, intrinsics, vector_bits};
use crate::lanes::{Halves, Lanes, MAX_COLUMNS, Plane, Row, Units};
use crate::search::{Cpu, Search};

pub struct Simd128;

entry_points!(Simd128, Two, Layer, "simd128");

#[derive(Clone, Copy)]
pub struct Two(v128);

vector_bits!(Two, v128_and, v128_or, v128_xor, u64x2_add, u64x2_sub, u64x2_shl, u64x2_shr;
    splat(word) = u64x2_splat(word);
    where_zero(lanes) = u64x2_eq(lanes, u64x2_splat(0))
);

impl Lanes for Two {
    const WIDTH: usize = 2;

    #[cfg_attr(optimized, inline(always))]
    fn load(planes: &[Plane], first: usize) -> Self {
        // SAFETY: the slice has the two words that are read.
        Self(unsafe { v128_load(planes[0][first..first + 2].as_ptr().cast()) })
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(self, planes: &mut [Plane], first: usize) {
        // SAFETY: the slice has the two words that are written.
        unsafe { v128_store(planes[0][first..first + 2].as_mut_ptr().cast(), self.0) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn store_numbers(self, numbers: &mut [i32; MAX_COLUMNS], first: usize) {
        numbers[first] = i32x4_extract_lane::<0>(self.0);
        numbers[first + 1] = i32x4_extract_lane::<2>(self.0);
    }

    #[cfg_attr(optimized, inline(always))]
    fn nonzero(self) -> u32 {
        u32::from(u64x2_bitmask(self.where_zero().0)) ^ 0b11
    }

    /// Each 16 bits are counted and weighed, which needs a weight that fits 16 bits.
    #[cfg_attr(optimized, inline(always))]
    fn weigh(self, weight: i32) -> Self {
        let counts = u16x8_extadd_pairwise_u8x16(u8x16_popcnt(self.0));
        let halves = Self(i32x4_dot_i16x8(counts, i16x8_splat(weight as i16)));
        halves.plus(halves >> u32::BITS)
    }

    #[cfg_attr(optimized, inline(always))]
    fn weigh_single(self, weight: i32) -> Self {
        Self(v128_andnot(i32x4_splat(weight), self.where_zero().0))
    }
}

#[derive(Clone, Copy)]
pub struct Layer([v128; size_of::<Row>() / size_of::<v128>()]);

impl Units for Layer {
    #[cfg_attr(optimized, inline(always))]
    fn load(row: &Row) -> Self {
        // SAFETY: both types are plain integers of the same total size.
        unsafe { transmute::<Row, Self>(*row) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn add(mut self, row: &Row) -> Self {
        for (units, weights) in self.0.iter_mut().zip(Self::load(row).0) {
            *units = i16x8_add(*units, weights);
        }
        self
    }

    #[cfg_attr(optimized, inline(always))]
    fn activate(self, row: &Row) -> i32 {
        let mut sums = i32x4_splat(0);
        for (units, weights) in self.0.into_iter().zip(Self::load(row).0) {
            sums = i32x4_add(sums, i32x4_dot_i16x8(i16x8_max(units, i16x8_splat(0)), weights));
        }
        let pairs = i32x4_add(sums, u64x2_shr(sums, u32::BITS));
        i32x4_extract_lane::<0>(pairs).wrapping_add(i32x4_extract_lane::<2>(pairs))
    }
}
