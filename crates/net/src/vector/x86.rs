//! The vectors of SSE2, which every x86-64 processor has, and of AVX2 and AVX-512.

#![allow(unsafe_code)]

/// Defines `Lanes` in a module that only uses it where the processor has these instructions.
macro_rules! lanes {
    ($register:ty, $lanes:literal, $add:ident, $max:ident, $repeat:ident, $multiply:ident, $add_sums:ident) => {
        use std::arch::x86_64::*;
        use std::mem::transmute;

        use crate::forward::{self, Judgement, Vector};
        use crate::inputs::Query;
        use crate::shape::Shape;
        use crate::weights::{Side, UNITS};

        const LANES: usize = $lanes;

        #[derive(Clone, Copy)]
        struct Lanes($register);

        impl Vector for Lanes {
            type Sums = $register;

            #[cfg_attr(optimized, inline(always))]
            fn zero() -> Self {
                Self::repeat([0; 2])
            }

            #[cfg_attr(optimized, inline(always))]
            fn widen(bytes: &[i8]) -> Self {
                // SAFETY: the processor has the instructions, and the slice has the bytes.
                Self(unsafe { widen(bytes[..LANES].as_ptr()) })
            }

            #[cfg_attr(optimized, inline(always))]
            fn load(lanes: &[i16]) -> Self {
                // SAFETY: the slice is as long as the register.
                Self(unsafe { lanes[..LANES].as_ptr().cast::<$register>().read_unaligned() })
            }

            #[cfg_attr(optimized, inline(always))]
            fn store(self, lanes: &mut [i16]) {
                // SAFETY: both are plain bits of one size.
                lanes.copy_from_slice(&unsafe { transmute::<$register, [i16; LANES]>(self.0) });
            }

            #[cfg_attr(optimized, inline(always))]
            fn repeat(pair: [i16; 2]) -> Self {
                // SAFETY: the processor has the instruction, and any bits are a number.
                Self(unsafe { $repeat(transmute::<[i16; 2], i32>(pair)) })
            }

            #[cfg_attr(optimized, inline(always))]
            fn add(self, other: Self) -> Self {
                // SAFETY: the processor has the instruction.
                Self(unsafe { $add(self.0, other.0) })
            }

            #[cfg_attr(optimized, inline(always))]
            fn rectify(self) -> Self {
                // SAFETY: the processor has the instruction.
                Self(unsafe { $max(self.0, Self::zero().0) })
            }

            #[cfg_attr(optimized, inline(always))]
            fn no_sums() -> Self::Sums {
                Self::zero().0
            }

            #[cfg_attr(optimized, inline(always))]
            fn add_products(self, other: Self, sums: Self::Sums) -> Self::Sums {
                // SAFETY: the processor has the instructions.
                unsafe { $add_sums(sums, $multiply(self.0, other.0)) }
            }

            #[cfg_attr(optimized, inline(always))]
            fn store_sums(sums: Self::Sums, lanes: &mut [i32]) {
                // SAFETY: both are plain bits of one size.
                lanes.copy_from_slice(&unsafe { transmute::<$register, [i32; LANES / 2]>(sums) });
            }

            #[cfg_attr(optimized, inline(always))]
            fn total(sums: Self::Sums) -> i32 {
                let mut lanes = [0; LANES / 2];
                Self::store_sums(sums, &mut lanes);
                lanes.into_iter().fold(0, i32::wrapping_add)
            }
        }
    };
}

/// Defines `kernel`, which is the only way to a module's `Lanes`.
macro_rules! kernel {
    ($($feature:tt),*) => {
        pub fn kernel() -> Option<crate::vector::Kernel> {
            $(#[target_feature(enable = $feature)])*
            fn judge(side: &Side, shape: &Shape, query: &Query) -> Judgement {
                forward::judge::<Lanes, { UNITS / LANES }>(side, shape, query)
            }

            if !($(is_x86_feature_detected!($feature))&&*) {
                return None;
            }
            // SAFETY: the processor has each feature.
            Some(|side, shape, query| unsafe { judge(side, shape, query) })
        }
    };
}

pub mod sse2 {
    lanes!(__m128i, 8, _mm_add_epi16, _mm_max_epi16, _mm_set1_epi32, _mm_madd_epi16, _mm_add_epi32);

    pub fn judge(side: &Side, shape: &Shape, query: &Query) -> Judgement {
        forward::judge::<Lanes, { UNITS / LANES }>(side, shape, query)
    }

    #[cfg_attr(optimized, inline(always))]
    unsafe fn widen(bytes: *const i8) -> __m128i {
        // SAFETY: the caller has eight bytes.
        unsafe {
            let bytes = _mm_loadl_epi64(bytes.cast());
            _mm_srai_epi16::<8>(_mm_unpacklo_epi8(bytes, bytes))
        }
    }
}

pub mod avx2 {
    lanes!(
        __m256i,
        16,
        _mm256_add_epi16,
        _mm256_max_epi16,
        _mm256_set1_epi32,
        _mm256_madd_epi16,
        _mm256_add_epi32
    );
    kernel!("avx2", "bmi1", "bmi2", "popcnt");

    #[cfg_attr(optimized, inline(always))]
    unsafe fn widen(bytes: *const i8) -> __m256i {
        // SAFETY: the caller has the instruction set, and 16 bytes.
        unsafe { _mm256_cvtepi8_epi16(_mm_loadu_si128(bytes.cast())) }
    }
}

pub mod avx512 {
    lanes!(
        __m512i,
        32,
        _mm512_add_epi16,
        _mm512_max_epi16,
        _mm512_set1_epi32,
        _mm512_madd_epi16,
        _mm512_add_epi32
    );
    kernel!("avx512bw", "avx512vl", "avx512vnni", "bmi1", "bmi2", "popcnt");

    #[cfg_attr(optimized, inline(always))]
    unsafe fn widen(bytes: *const i8) -> __m512i {
        // SAFETY: the caller has the instruction set, and 32 bytes.
        unsafe { _mm512_cvtepi8_epi16(_mm256_loadu_si256(bytes.cast())) }
    }
}
