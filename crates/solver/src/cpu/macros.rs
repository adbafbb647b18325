//! What the vector code of all instruction sets has in common.

/// Implements [`Cpu`](crate::search::Cpu) for both sizes of word, by compiling the search with `$features`.
macro_rules! entry_points {
    ($cpu:ty, $lanes:ty, $units:ty, $features:literal) => {
        entry_points!(@word $cpu, u64, $lanes, $units, $features);
        entry_points!(@word $cpu, u128, Halves<$lanes>, $units, $features);
    };
    (@word $cpu:ty, $word:ty, $lanes:ty, $units:ty, $features:literal) => {
        impl Cpu<$word> for $cpu {
            type Lanes = $lanes;
            type Units = $units;

            #[cfg_attr(optimized, inline(always))]
            fn follow<G: Geometry<Word = $word>>(
                search: &mut Search<'_, G>,
                node: Node<$word>,
                beta: i32,
            ) -> i32 {
                #[target_feature(enable = $features)]
                #[inline(never)]
                fn follow<G: Geometry<Word = $word>>(
                    search: &mut Search<'_, G>,
                    node: Node<$word>,
                    beta: i32,
                ) -> i32 {
                    search.follow::<$cpu>(node, beta)
                }
                // SAFETY: only an `InstructionSet` that was found available leads here.
                unsafe { follow(search, node, beta) }
            }

            #[cfg_attr(optimized, inline(always))]
            fn branch<G: Geometry<Word = $word>>(
                search: &mut Search<'_, G>,
                node: &Node<$word>,
                beta: i32,
            ) -> i32 {
                #[target_feature(enable = $features)]
                #[inline(never)]
                fn branch<G: Geometry<Word = $word>>(
                    search: &mut Search<'_, G>,
                    node: &Node<$word>,
                    beta: i32,
                ) -> i32 {
                    search.branch::<$cpu>(node, beta)
                }
                // SAFETY: only an `InstructionSet` that was found available leads here.
                unsafe { branch(search, node, beta) }
            }
        }
    };
}

/// Implements [`Bits`](connect4_rules::bitboard::Bits) for a wrapper of one vector, from its intrinsics.
macro_rules! vector_bits {
    ($lanes:ident, $and:ident, $or:ident, $xor:ident, $add:ident, $sub:ident, $left:ident, $right:ident;
     splat($word:ident) = $splat:expr; where_zero($vector:ident) = $where_zero:expr) => {
        vector_bits!(@operator $lanes, BitAnd, bitand, $and);
        vector_bits!(@operator $lanes, BitOr, bitor, $or);
        vector_bits!(@operator $lanes, BitXor, bitxor, $xor);
        vector_bits!(@shift $lanes, Shl, shl, $left);
        vector_bits!(@shift $lanes, Shr, shr, $right);

        impl std::ops::Not for $lanes {
            type Output = Self;

            #[cfg_attr(optimized, inline(always))]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }

        impl Bits for $lanes {
            type Word = u64;

            #[cfg_attr(optimized, inline(always))]
            fn splat($word: u64) -> Self {
                Self(intrinsics!($splat))
            }

            #[cfg_attr(optimized, inline(always))]
            fn where_zero(self) -> Self {
                let $vector = self.0;
                Self(intrinsics!($where_zero))
            }

            #[cfg_attr(optimized, inline(always))]
            fn plus(self, other: Self) -> Self {
                Self(intrinsics!($add(self.0, other.0)))
            }

            #[cfg_attr(optimized, inline(always))]
            fn minus(self, other: Self) -> Self {
                Self(intrinsics!($sub(self.0, other.0)))
            }
        }
    };
    (@operator $lanes:ident, $operator:ident, $method:ident, $intrinsic:ident) => {
        impl std::ops::$operator for $lanes {
            type Output = Self;

            #[cfg_attr(optimized, inline(always))]
            fn $method(self, other: Self) -> Self {
                Self(intrinsics!($intrinsic(self.0, other.0)))
            }
        }
    };
    (@shift $lanes:ident, $operator:ident, $method:ident, $intrinsic:ident) => {
        impl std::ops::$operator<u32> for $lanes {
            type Output = Self;

            #[cfg_attr(optimized, inline(always))]
            fn $method(self, bits: u32) -> Self {
                Self(intrinsics!($intrinsic(self.0, bits)))
            }
        }
    };
}

/// Runs intrinsics that work on registers alone.
macro_rules! intrinsics {
    ($code:expr) => {
        // SAFETY: the vector types are only used under `entry_points`, whose features were detected.
        unsafe { $code }
    };
}

pub(super) use {entry_points, intrinsics, vector_bits};
