use core::fmt::Debug;
use core::hash::Hash;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr};

/// One bitboard, or several side by side in a vector register.
pub trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The integer that holds one of the bitboards.
    type Word: Word;

    /// `word` in every place.
    fn splat(word: Self::Word) -> Self;
    /// All ones in each bitboard that is zero, and zero in the others.
    fn where_zero(self) -> Self;
    /// Wrapping addition.
    fn plus(self, other: Self) -> Self;
    /// Wrapping subtraction.
    fn minus(self, other: Self) -> Self;
}

/// An integer that holds one bitboard.
pub trait Word:
    Bits<Word = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
    + Ord
    + Hash
    + Debug
    + Default
    + Into<u128>
    + Send
    + Sync
    + 'static
{
    const ZERO: Self;
    const ONE: Self;
    const BITS: u32;

    /// The low bits of `value`.
    fn truncate(value: u128) -> Self;
    fn count(self) -> u32;
    /// The index of the lowest set bit.
    fn first_index(self) -> u32;

    #[cfg_attr(optimized, inline(always))]
    fn any(self) -> bool {
        self != Self::ZERO
    }

    #[cfg_attr(optimized, inline(always))]
    fn lowest(self) -> Self {
        self & Self::ZERO.minus(self)
    }

    #[cfg_attr(optimized, inline(always))]
    fn without_lowest(self) -> Self {
        self & self.minus(Self::ONE)
    }

    /// The set bits, each as a word of its own, lowest first.
    #[cfg_attr(optimized, inline(always))]
    fn singles(mut self) -> impl Iterator<Item = Self> {
        core::iter::from_fn(move || {
            let bit = self.lowest();
            self = self.without_lowest();
            bit.any().then_some(bit)
        })
    }
}

macro_rules! word {
    ($integer:ty) => {
        impl Bits for $integer {
            type Word = Self;

            #[cfg_attr(optimized, inline(always))]
            fn splat(word: Self) -> Self {
                word
            }

            #[cfg_attr(optimized, inline(always))]
            fn where_zero(self) -> Self {
                Self::from(self == 0).wrapping_neg()
            }

            #[cfg_attr(optimized, inline(always))]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[cfg_attr(optimized, inline(always))]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }

        impl Word for $integer {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const BITS: u32 = <$integer>::BITS;

            #[cfg_attr(optimized, inline(always))]
            fn truncate(value: u128) -> Self {
                value as Self
            }

            #[cfg_attr(optimized, inline(always))]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[cfg_attr(optimized, inline(always))]
            fn first_index(self) -> u32 {
                self.trailing_zeros()
            }
        }
    };
}

word!(u32);
word!(u64);
word!(u128);
