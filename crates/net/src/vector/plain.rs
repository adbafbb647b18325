//! The vector that needs no instruction set, and that the others are tested against.

use std::array::from_fn;

use crate::forward::Vector;
use crate::forward::{self, Judgement};
use crate::inputs::Query;
use crate::shape::Shape;
use crate::weights::{Side, UNITS};

const LANES: usize = 8;

pub fn judge(side: &Side, shape: &Shape, query: &Query) -> Judgement {
    forward::judge::<[i16; LANES], { UNITS / LANES }>(side, shape, query)
}

impl Vector for [i16; LANES] {
    type Sums = [i32; LANES / 2];

    #[cfg_attr(optimized, inline(always))]
    fn zero() -> Self {
        [0; _]
    }

    #[cfg_attr(optimized, inline(always))]
    fn widen(bytes: &[i8]) -> Self {
        from_fn(|lane| bytes[lane].into())
    }

    #[cfg_attr(optimized, inline(always))]
    fn load(lanes: &[i16]) -> Self {
        from_fn(|lane| lanes[lane])
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(self, lanes: &mut [i16]) {
        lanes.copy_from_slice(&self);
    }

    #[cfg_attr(optimized, inline(always))]
    fn repeat(pair: [i16; 2]) -> Self {
        from_fn(|lane| pair[lane % 2])
    }

    #[cfg_attr(optimized, inline(always))]
    fn add(self, other: Self) -> Self {
        from_fn(|lane| self[lane].wrapping_add(other[lane]))
    }

    #[cfg_attr(optimized, inline(always))]
    fn rectify(self) -> Self {
        self.map(|lane| lane.max(0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn no_sums() -> Self::Sums {
        [0; _]
    }

    #[cfg_attr(optimized, inline(always))]
    fn add_products(self, other: Self, sums: Self::Sums) -> Self::Sums {
        let product = |lane: usize| i32::from(self[lane]) * i32::from(other[lane]);
        from_fn(|pair| {
            sums[pair].wrapping_add(product(2 * pair).wrapping_add(product(2 * pair + 1)))
        })
    }

    #[cfg_attr(optimized, inline(always))]
    fn store_sums(sums: Self::Sums, lanes: &mut [i32]) {
        lanes.copy_from_slice(&sums);
    }

    #[cfg_attr(optimized, inline(always))]
    fn total(sums: Self::Sums) -> i32 {
        sums.into_iter().fold(0, i32::wrapping_add)
    }
}
