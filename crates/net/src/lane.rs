//! A column's cells as one integer. Most boards fit 16 lanes of 16 bits, so that both sides fit one vector.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Shl, Shr};

use connect4_rules::bitboard::Geometry;

use super::shape::Shape;

/// How far a line reaches to either side of one of its cells. So many lanes stay empty.
pub const REACH: usize = 3;
/// The lanes of 16 bits, and those of 32 bits that take every board.
pub const FEW: usize = 16;
pub const MANY: usize = 32;

#[cfg_attr(optimized, inline(always))]
pub fn fits_few(shape: &Shape) -> bool {
    shape.columns() as usize + REACH <= FEW && shape.rows() < u16::BITS
}

/// Bit 0 stays empty, and the bottom cell is bit 1.
pub trait Lane:
    Copy
    + Default
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitOrAssign
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;

    fn truncate(bits: u32) -> Self;
    fn low_bits(self) -> u16;
    /// The upper half of the product. With a power of two, this shifts each lane by a
    /// distance of its own, for which most instruction sets have nothing else.
    fn scaled(self, factor: Self) -> Self;

    #[cfg_attr(optimized, inline(always))]
    fn any(self) -> bool {
        self != Self::default()
    }
}

macro_rules! lane {
    ($lane:ty, $double:ty) => {
        impl Lane for $lane {
            const BITS: u32 = <$lane>::BITS;

            #[cfg_attr(optimized, inline(always))]
            fn truncate(bits: u32) -> Self {
                bits as Self
            }

            #[cfg_attr(optimized, inline(always))]
            fn scaled(self, factor: Self) -> Self {
                (<$double>::from(self).wrapping_mul(factor.into()) >> Self::BITS) as Self
            }

            #[cfg_attr(optimized, inline(always))]
            fn low_bits(self) -> u16 {
                self as u16
            }
        }
    };
}

lane!(u16, u32);
lane!(u32, u64);
