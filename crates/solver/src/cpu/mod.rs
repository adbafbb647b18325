//! The search is compiled once for each instruction set, and one is chosen at run time.
//!
//! A [`Cpu`] names the vector types of its set. Everything that the search calls is inlined into
//! that set's two entry points, which is what lets generic code use its instructions.

#![cfg_attr(
    not(target_arch = "x86_64"),
    allow(
        dead_code,
        unused_imports,
        unused_macros,
        reason = "a processor may have no vector code"
    )
)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod macros;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
use portable::Portable;
// A module with SIMD runs nowhere else, so plain code would only add to its download.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use simd128::Simd128 as Portable;

use connect4_rules::Node;
use connect4_rules::bitboard::{Geometry, Word};

use crate::search::{Cpu, Search};

/// An instruction set that this processor has. The private field keeps that true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InstructionSet(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
}

impl InstructionSet {
    /// Those of this processor, with their names, slowest first.
    pub fn available() -> impl Iterator<Item = (&'static str, Self)> {
        let kinds = [
            ("portable", Kind::Portable, true),
            #[cfg(target_arch = "x86_64")]
            ("avx2", Kind::Avx2, avx2::is_available()),
            #[cfg(target_arch = "x86_64")]
            ("avx512", Kind::Avx512, avx512::is_available()),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            ("neon", Kind::Neon, true),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("simd128", Kind::Simd128, true),
        ];
        kinds
            .into_iter()
            .filter(|&(_, _, available)| available)
            .map(|(name, kind, _)| (name, Self(kind)))
    }

    /// The fastest, unless `CONNECT4_CPU` names another that the processor has.
    pub fn best() -> Self {
        let wanted = std::env::var("CONNECT4_CPU").unwrap_or_default();
        let named = Self::available().find(|&(name, _)| name == wanted);
        named.or_else(|| Self::available().last()).map_or(Self(Kind::Portable), |(_, set)| set)
    }

    pub fn search<G: Searchable>(
        self,
        search: &mut Search<'_, G>,
        node: Node<G::Word>,
        beta: i32,
    ) -> i32 {
        G::Word::search(self, search, node, beta)
    }
}

/// A geometry whose word has vector code.
pub trait Searchable: Geometry<Word: Dispatch> {}

impl<G: Geometry<Word: Dispatch>> Searchable for G {}

pub trait Dispatch: Word {
    fn search<G: Geometry<Word = Self>>(
        set: InstructionSet,
        search: &mut Search<'_, G>,
        node: Node<Self>,
        beta: i32,
    ) -> i32;
}

macro_rules! dispatch {
    ($word:ty) => {
        impl Dispatch for $word {
            fn search<G: Geometry<Word = Self>>(
                set: InstructionSet,
                search: &mut Search<'_, G>,
                node: Node<Self>,
                beta: i32,
            ) -> i32 {
                match set.0 {
                    Kind::Portable => Portable::follow(search, node, beta),
                    #[cfg(target_arch = "x86_64")]
                    Kind::Avx2 => avx2::Avx2::follow(search, node, beta),
                    #[cfg(target_arch = "x86_64")]
                    Kind::Avx512 => avx512::Avx512::follow(search, node, beta),
                    #[cfg(all(
                        target_arch = "aarch64",
                        target_feature = "neon",
                        target_endian = "little"
                    ))]
                    Kind::Neon => neon::Neon::follow(search, node, beta),
                    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
                    Kind::Simd128 => simd128::Simd128::follow(search, node, beta),
                }
            }
        }
    };
}

dispatch!(u64);
dispatch!(u128);
