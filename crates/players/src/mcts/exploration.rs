//! The part of UCT's bound that depends on the parent: `exploration * sqrt(ln(visits))`.

use alloc::boxed::Box;
use core::fmt;

/// The bits of a count that are kept after its leading one.
const PRECISION: u32 = 6;
const DROPPED: u32 = f32::MANTISSA_DIGITS - 1 - PRECISION;
const ONE: u32 = 1f32.to_bits();
const LENGTH: usize = (u32::BITS as usize) << PRECISION;

/// A table, since each step down the tree would wait for the logarithm, for a third of the search.
/// It is exact below 128 visits, and within 0.2% above.
#[derive(Clone)]
pub(super) struct Exploration(Box<[f32; LENGTH]>);

impl Exploration {
    pub fn new(exploration: f64) -> Self {
        Self(Box::new(core::array::from_fn(|place| {
            let visits = f32::from_bits(ONE + ((place as u32) << DROPPED));
            exploration as f32 * sqrt(libm::logf(visits))
        })))
    }

    /// For at least one visit.
    #[inline(always)]
    pub fn of(&self, visits: u32) -> f32 {
        let place = (visits as f32).to_bits().wrapping_sub(ONE) >> DROPPED;
        self.0[(place as usize).min(LENGTH - 1)]
    }
}

impl fmt::Debug for Exploration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Exploration").finish_non_exhaustive()
    }
}

/// Both are correctly rounded, so a seed gives the same search with either.
#[inline(always)]
pub(super) fn sqrt(value: f32) -> f32 {
    #[cfg(feature = "std")]
    return value.sqrt();
    #[cfg(not(feature = "std"))]
    libm::sqrtf(value)
}

#[test]
fn the_table_follows_the_formula() {
    let exploration = Exploration::new(2.0);
    for visits in (1..5000).chain([1 << 24, u32::MAX]) {
        let exact = 2.0 * f64::from(visits).ln().sqrt();
        assert!((f64::from(exploration.of(visits)) - exact).abs() <= 0.002 * exact, "{visits}");
    }
}
