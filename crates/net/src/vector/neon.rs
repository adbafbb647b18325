//! The vectors of NEON, which this build may assume.

#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::mem::transmute;

use crate::forward::Vector;
use crate::forward::{self, Judgement};
use crate::inputs::Query;
use crate::shape::Shape;
use crate::weights::{Side, UNITS};

const LANES: usize = 8;

pub fn judge(side: &Side, shape: &Shape, query: &Query) -> Judgement {
    forward::judge::<int16x8_t, { UNITS / LANES }>(side, shape, query)
}

impl Vector for int16x8_t {
    type Sums = int32x4_t;

    #[cfg_attr(optimized, inline(always))]
    fn zero() -> Self {
        Self::repeat([0; 2])
    }

    #[cfg_attr(optimized, inline(always))]
    fn widen(bytes: &[i8]) -> Self {
        // SAFETY: the processor has NEON, and the slice has the bytes.
        unsafe { vmovl_s8(vld1_s8(bytes[..LANES].as_ptr())) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn load(lanes: &[i16]) -> Self {
        // SAFETY: the processor has NEON, and the slice is as long as the register.
        unsafe { vld1q_s16(lanes[..LANES].as_ptr()) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(self, lanes: &mut [i16]) {
        // SAFETY: the processor has NEON, and the slice is as long as the register.
        unsafe { vst1q_s16(lanes[..LANES].as_mut_ptr(), self) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn repeat(pair: [i16; 2]) -> Self {
        // SAFETY: the processor has NEON, and any bits are a number.
        unsafe { vreinterpretq_s16_s32(vdupq_n_s32(transmute::<[i16; 2], i32>(pair))) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn add(self, other: Self) -> Self {
        // SAFETY: the processor has NEON.
        unsafe { vaddq_s16(self, other) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn rectify(self) -> Self {
        // SAFETY: the processor has NEON.
        unsafe { vmaxq_s16(self, Self::zero()) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn no_sums() -> Self::Sums {
        // SAFETY: the processor has NEON.
        unsafe { vdupq_n_s32(0) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn add_products(self, other: Self, sums: Self::Sums) -> Self::Sums {
        // SAFETY: the processor has NEON.
        unsafe {
            let low = vmull_s16(vget_low_s16(self), vget_low_s16(other));
            vaddq_s32(sums, vpaddq_s32(low, vmull_high_s16(self, other)))
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn store_sums(sums: Self::Sums, lanes: &mut [i32]) {
        // SAFETY: the processor has NEON, and the slice is as long as the register.
        unsafe { vst1q_s32(lanes[..LANES / 2].as_mut_ptr(), sums) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn total(sums: Self::Sums) -> i32 {
        // SAFETY: the processor has NEON.
        unsafe { vaddvq_s32(sums) }
    }
}
