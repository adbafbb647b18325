//! Four children to a vector.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use connect4_rules::Node;
use connect4_rules::bitboard::{Bits, Geometry};

use super::macros::{entry_points, intrinsics, vector_bits};
use crate::lanes::{Halves, Lanes, MAX_COLUMNS, Plane, Row, Units};
use crate::search::{Cpu, Search};

pub struct Avx2;

pub fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

entry_points!(Avx2, Four, Layer, "avx2,bmi1,bmi2,lzcnt,popcnt");

#[derive(Clone, Copy)]
pub struct Four(__m256i);

vector_bits!(
    Four,
    _mm256_and_si256,
    _mm256_or_si256,
    _mm256_xor_si256,
    _mm256_add_epi64,
    _mm256_sub_epi64,
    left,
    right;
    splat(word) = _mm256_set1_epi64x(word as i64);
    where_zero(lanes) = _mm256_cmpeq_epi64(lanes, _mm256_setzero_si256())
);

#[cfg_attr(optimized, inline(always))]
unsafe fn left(lanes: __m256i, bits: u32) -> __m256i {
    intrinsics!(_mm256_sllv_epi64(lanes, Four::splat(bits.into()).0))
}

#[cfg_attr(optimized, inline(always))]
unsafe fn right(lanes: __m256i, bits: u32) -> __m256i {
    intrinsics!(_mm256_srlv_epi64(lanes, Four::splat(bits.into()).0))
}

impl Lanes for Four {
    const WIDTH: usize = 4;

    #[cfg_attr(optimized, inline(always))]
    fn load(planes: &[Plane], first: usize) -> Self {
        // SAFETY: the slice has the four words that are read.
        Self(unsafe { _mm256_loadu_si256(planes[0][first..first + 4].as_ptr().cast()) })
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(self, planes: &mut [Plane], first: usize) {
        // SAFETY: the slice has the four words that are written.
        unsafe { _mm256_storeu_si256(planes[0][first..first + 4].as_mut_ptr().cast(), self.0) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn store_numbers(self, numbers: &mut [i32; MAX_COLUMNS], first: usize) {
        let low_halves = intrinsics!(_mm256_permutevar8x32_epi32(
            self.0,
            _mm256_setr_epi32(0, 2, 4, 6, 0, 0, 0, 0)
        ));
        // SAFETY: the slice has the four numbers that are written.
        unsafe {
            _mm_storeu_si128(
                numbers[first..first + 4].as_mut_ptr().cast(),
                _mm256_castsi256_si128(low_halves),
            )
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn nonzero(self) -> u32 {
        intrinsics!(_mm256_movemask_pd(_mm256_castsi256_pd(self.where_zero().0))) as u32 ^ 0b1111
    }

    #[cfg_attr(optimized, inline(always))]
    fn weigh(self, weight: i32) -> Self {
        self.count_by_byte().total(weight)
    }

    #[cfg_attr(optimized, inline(always))]
    fn weigh_both(self, other: Self, weight: i32) -> Self {
        self.count_by_byte().plus(other.count_by_byte()).total(weight)
    }

    #[cfg_attr(optimized, inline(always))]
    fn weigh_single(self, weight: i32) -> Self {
        Self(intrinsics!(_mm256_andnot_si256(self.where_zero().0, _mm256_set1_epi32(weight))))
    }
}

impl Four {
    /// AVX2 cannot count bits, so each half of a byte is looked up in a table of sixteen.
    #[cfg_attr(optimized, inline(always))]
    fn count_by_byte(self) -> Self {
        let halves = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
        Self(intrinsics!({
            let counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
            ));
            let low = _mm256_shuffle_epi8(counts, (self & halves).0);
            let high = _mm256_shuffle_epi8(counts, (self >> 4 & halves).0);
            _mm256_add_epi8(low, high)
        }))
    }

    /// The sum of each lane's bytes, times `weight`.
    #[cfg_attr(optimized, inline(always))]
    fn total(self, weight: i32) -> Self {
        let sums = intrinsics!(_mm256_sad_epu8(self.0, _mm256_setzero_si256()));
        Self(intrinsics!(_mm256_mul_epi32(sums, _mm256_set1_epi32(weight))))
    }
}

#[derive(Clone, Copy)]
pub struct Layer([__m256i; size_of::<Row>() / size_of::<__m256i>()]);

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
            self.0[part] = intrinsics!(_mm256_add_epi16(self.0[part], row.0[part]));
        }
        self
    }

    #[cfg_attr(optimized, inline(always))]
    fn activate(self, row: &Row) -> i32 {
        let row = Self::load(row);
        intrinsics!({
            let zero = _mm256_setzero_si256();
            let mut sums = zero;
            for part in 0..self.0.len() {
                sums = _mm256_add_epi32(
                    sums,
                    _mm256_madd_epi16(_mm256_max_epi16(self.0[part], zero), row.0[part]),
                );
            }
            let four =
                _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
        })
    }
}
