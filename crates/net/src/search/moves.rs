//! One move of an entry, in 32 bits.

use std::f32::consts::LOG2_E;

use super::value::{Opinion, Value};
use crate::forward::LOGIT;

/// A move's likelihood is the net's to this power.
const TRUST: f32 = 0.5;
const ONE: u32 = 1f32.to_bits();

/// ```text
/// 31    20 19        8 7          1 0
/// | value | visits + 1 | likelihood | is settled |
/// ```
///
/// The two middle fields are the leading bits of floating-point numbers. A lost or missing move has
/// no likelihood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(pub u32);

impl Move {
    const VISITS: u32 = 0xf_ff00;
    const LIKELIHOOD: u32 = 0xfe;
    pub const MISSING: Self = Self(1 << 31 | 1);

    /// An unvisited move, whose rank lies this far `behind` the best.
    #[cfg_attr(optimized, inline(always))]
    pub fn new(behind: f32) -> Self {
        // The bits of a floating-point number are close to its logarithm.
        let steps = 127.0 - behind * (8.0 * TRUST * LOG2_E / LOGIT as f32);
        let rounded = if steps > 1.0 { steps } else { 1.0 } + (1 << 23) as f32;
        Self(rounded.to_bits() << 1 & Self::LIKELIHOOD)
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn value(self) -> Value {
        Value(self.0.cast_signed() >> 20)
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn visits(self) -> f32 {
        f32::from_bits(ONE + ((self.0 & Self::VISITS) << 8)) - 1.0
    }

    /// Up to 1, which the net's favourite has.
    #[cfg_attr(optimized, inline(always))]
    pub fn likelihood(self) -> f32 {
        let bits = self.0 & Self::LIKELIHOOD;
        f32::from_bits(if bits == 0 { 0 } else { ONE - (Self::LIKELIHOOD << 19) + (bits << 19) })
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn is_visited(self) -> bool {
        self.0 & Self::VISITS != 0
    }

    /// Whether it can be played, and is not proved to lose.
    #[cfg_attr(optimized, inline(always))]
    pub fn is_alive(self) -> bool {
        self.0 & Self::LIKELIHOOD != 0
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn add_visits(&mut self, visits: f32) {
        let bits = ((self.visits() + 1.0 + visits).to_bits() - ONE + (1 << 15)) >> 8;
        self.0 = self.0 & !Self::VISITS | bits & Self::VISITS;
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn learn(&mut self, Opinion { value, is_settled }: Opinion) {
        // What is settled stays so, even if the table has lost the proof since.
        if self.is_settled() {
            return;
        }
        let kept = Self::VISITS | if value.is_lost() { 0 } else { Self::LIKELIHOOD };
        self.0 = value.0.cast_unsigned() << 20 | self.0 & kept | u32::from(is_settled);
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn is_settled(self) -> bool {
        self.0 & 1 == 1
    }
}
