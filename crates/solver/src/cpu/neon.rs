//! Two children to a vector, on 64-bit Arm, where every processor has NEON.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use connect4_rules::Node;
use connect4_rules::bitboard::{Bits, Geometry};

use super::macros::{entry_points, intrinsics, vector_bits};
use crate::lanes::{Halves, Lanes, MAX_COLUMNS, Plane, Row};
use crate::search::{Cpu, Search};

pub struct Neon;

// The compiler turns the loops of a plain `Row` into vector code by itself.
entry_points!(Neon, Two, Row, "neon");

#[derive(Clone, Copy)]
pub struct Two(uint64x2_t);

vector_bits!(Two, vandq_u64, vorrq_u64, veorq_u64, vaddq_u64, vsubq_u64, left, right;
    splat(word) = vdupq_n_u64(word);
    where_zero(lanes) = vceqzq_u64(lanes)
);

#[cfg_attr(optimized, inline(always))]
unsafe fn left(lanes: uint64x2_t, bits: u32) -> uint64x2_t {
    intrinsics!(vshlq_u64(lanes, vdupq_n_s64(bits.into())))
}

#[cfg_attr(optimized, inline(always))]
unsafe fn right(lanes: uint64x2_t, bits: u32) -> uint64x2_t {
    intrinsics!(vshlq_u64(lanes, vdupq_n_s64(-i64::from(bits))))
}

impl Lanes for Two {
    const WIDTH: usize = 2;

    #[cfg_attr(optimized, inline(always))]
    fn load(planes: &[Plane], first: usize) -> Self {
        // SAFETY: the slice has the two words that are read.
        Self(unsafe { vld1q_u64(planes[0][first..first + 2].as_ptr()) })
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(self, planes: &mut [Plane], first: usize) {
        // SAFETY: the slice has the two words that are written.
        unsafe { vst1q_u64(planes[0][first..first + 2].as_mut_ptr(), self.0) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn store_numbers(self, numbers: &mut [i32; MAX_COLUMNS], first: usize) {
        // SAFETY: the slice has the two numbers that are written.
        unsafe { vst1_u32(numbers[first..first + 2].as_mut_ptr().cast(), vmovn_u64(self.0)) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn nonzero(self) -> u32 {
        intrinsics!({
            let places = vcombine_u64(vcreate_u64(1), vcreate_u64(2));
            vaddvq_u64(vandq_u64(vtstq_u64(self.0, self.0), places)) as u32
        })
    }

    #[cfg_attr(optimized, inline(always))]
    fn weigh(self, weight: i32) -> Self {
        Self(intrinsics!({
            let counts =
                vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(self.0)))));
            vreinterpretq_u64_s32(vmulq_n_s32(vreinterpretq_s32_u64(counts), weight))
        }))
    }

    #[cfg_attr(optimized, inline(always))]
    fn weigh_single(self, weight: i32) -> Self {
        !self.where_zero() & Self::splat(weight as u64)
    }
}
