//! Powers and logarithms to within a percent. They are quick, and the same on every processor.

use std::f32::consts::{LN_2, LOG2_E};

const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
const ONE: u32 = 1f32.to_bits();
/// How far a power of two sags below the straight line between two whole powers.
const SAG: f32 = 0.344;

/// For a `power` from -80 to 80.
#[cfg_attr(optimized, inline(always))]
pub fn exp(power: f32) -> f32 {
    let bits =
        ((power * LOG2_E * (1 << FRACTION_BITS) as f32) as i32).cast_unsigned().wrapping_add(ONE);
    let (whole, fraction) =
        (f32::from_bits(bits >> FRACTION_BITS << FRACTION_BITS), fraction(bits));
    whole * (1.0 + fraction - SAG * fraction * (1.0 - fraction))
}

/// For a positive `number`.
#[cfg_attr(optimized, inline(always))]
pub fn ln(number: f32) -> f32 {
    let bits = number.to_bits();
    let (whole, fraction) = (bits.wrapping_sub(ONE).cast_signed() >> FRACTION_BITS, fraction(bits));
    LN_2 * (whole as f32 + fraction + SAG * fraction * (1.0 - fraction))
}

#[cfg_attr(optimized, inline(always))]
fn fraction(bits: u32) -> f32 {
    f32::from_bits((bits % (1 << FRACTION_BITS)) | ONE) - 1.0
}

#[test]
fn both_agree_with_the_standard_library() {
    for power in (-8000..8000).map(|step| step as f32 / 100.0) {
        assert!((exp(power) / power.exp() - 1.0).abs() < 0.01, "{power}");
        assert!((ln(power.exp()) - power).abs() < 0.01, "{power}");
    }
}
