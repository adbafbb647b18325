//! Eight children to a vector, which is all of them on most boards.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use connect4_rules::Node;
use connect4_rules::bitboard::{Bits, Geometry};

use super::macros::{entry_points, intrinsics, vector_bits};
use crate::lanes::{Halves, Lanes, MAX_COLUMNS, Plane, Row, Units};
use crate::search::{Cpu, Search};

pub struct Avx512;

pub fn is_available() -> bool {
    super::avx2::is_available()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

entry_points!(
    Avx512,
    Eight,
    Layer,
    "avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq,bmi1,bmi2,lzcnt,popcnt"
);

#[derive(Clone, Copy)]
pub struct Eight(__m512i);

vector_bits!(
    Eight,
    _mm512_and_si512,
    _mm512_or_si512,
    _mm512_xor_si512,
    _mm512_add_epi64,
    _mm512_sub_epi64,
    left,
    right;
    splat(word) = _mm512_set1_epi64(word as i64);
    where_zero(lanes) = _mm512_movm_epi64(_mm512_testn_epi64_mask(lanes, lanes))
);

#[cfg_attr(optimized, inline(always))]
unsafe fn left(lanes: __m512i, bits: u32) -> __m512i {
    intrinsics!(_mm512_sllv_epi64(lanes, Eight::splat(bits.into()).0))
}

#[cfg_attr(optimized, inline(always))]
unsafe fn right(lanes: __m512i, bits: u32) -> __m512i {
    intrinsics!(_mm512_srlv_epi64(lanes, Eight::splat(bits.into()).0))
}

impl Lanes for Eight {
    const WIDTH: usize = 8;

    #[cfg_attr(optimized, inline(always))]
    fn load(planes: &[Plane], first: usize) -> Self {
        // SAFETY: the slice has the eight words that are read.
        Self(unsafe { _mm512_loadu_si512(planes[0][first..first + 8].as_ptr().cast()) })
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(self, planes: &mut [Plane], first: usize) {
        // SAFETY: the slice has the eight words that are written.
        unsafe { _mm512_storeu_si512(planes[0][first..first + 8].as_mut_ptr().cast(), self.0) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn store_numbers(self, numbers: &mut [i32; MAX_COLUMNS], first: usize) {
        // SAFETY: the slice has the eight numbers that are written.
        unsafe {
            _mm256_storeu_si256(
                numbers[first..first + 8].as_mut_ptr().cast(),
                _mm512_cvtepi64_epi32(self.0),
            )
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn nonzero(self) -> u32 {
        intrinsics!(_mm512_test_epi64_mask(self.0, self.0)).into()
    }

    #[cfg_attr(optimized, inline(always))]
    fn weigh(self, weight: i32) -> Self {
        Self(intrinsics!(_mm512_mul_epi32(_mm512_popcnt_epi64(self.0), _mm512_set1_epi32(weight))))
    }

    #[cfg_attr(optimized, inline(always))]
    fn packed(self, next: Self, chosen: u32) -> Option<Self> {
        let count = chosen.count_ones();
        if count > 8 {
            return None;
        }
        Some(Self(intrinsics!({
            let all = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
            let sources = _mm512_castsi512_si256(_mm512_maskz_compress_epi32(chosen as u16, all));
            let filled = ((1u32 << count) - 1) as u8;
            _mm512_maskz_permutex2var_epi64(filled, self.0, _mm512_cvtepu32_epi64(sources), next.0)
        })))
    }
}

#[derive(Clone, Copy)]
pub struct Layer([__m512i; size_of::<Row>() / size_of::<__m512i>()]);

impl Units for Layer {
    #[cfg_attr(optimized, inline(always))]
    fn load(row: &Row) -> Self {
        // SAFETY: both types are plain integers of the same total size.
        unsafe { transmute::<Row, Self>(*row) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn add(mut self, row: &Row) -> Self {
        let row = Self::load(row);
        for part in 0..self.0.len() {
            self.0[part] = intrinsics!(_mm512_add_epi16(self.0[part], row.0[part]));
        }
        self
    }

    #[cfg_attr(optimized, inline(always))]
    fn activate(self, row: &Row) -> i32 {
        let row = Self::load(row);
        intrinsics!({
            let zero = _mm512_setzero_si512();
            let mut sums = zero;
            for part in 0..self.0.len() {
                sums = _mm512_add_epi32(
                    sums,
                    _mm512_madd_epi16(_mm512_max_epi16(self.0[part], zero), row.0[part]),
                );
            }
            _mm512_reduce_add_epi32(sums)
        })
    }
}
