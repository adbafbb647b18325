//! The net is compiled once for each instruction set, and one is chosen at run time.

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod plain;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::forward::Judgement;
use super::position::Grid;
use super::weights::Side;

/// Lanes of 16 bits. Each slice is as long as the vector, and all sums wrap.
pub trait Vector: Copy {
    /// Half as many lanes, of 32 bits.
    type Sums: Copy;

    fn zero() -> Self;
    fn widen(bytes: &[i8]) -> Self;
    fn load(lanes: &[i16]) -> Self;
    fn store(self, lanes: &mut [i16]);
    fn repeat(pair: [i16; 2]) -> Self;
    fn add(self, other: Self) -> Self;
    /// Zero in place of each negative lane.
    fn rectify(self) -> Self;
    fn no_sums() -> Self::Sums;
    /// Multiplies lane by lane, and adds each pair of products to one of `sums`.
    fn add_products(self, other: Self, sums: Self::Sums) -> Self::Sums;
    fn store_sums(sums: Self::Sums, lanes: &mut [i32]);
    fn total(sums: Self::Sums) -> i32;
}

/// The net's code for one instruction set. It takes the mover's discs, then all discs.
pub type Kernel = fn(&Side, &Grid, u128, u128) -> Judgement;

/// The kernels that this processor can run, with their names, slowest first.
pub fn kernels() -> Vec<(&'static str, Kernel)> {
    let kernels = [
        Some(("portable", plain::judge as Kernel)),
        #[cfg(target_arch = "x86_64")]
        Some(("sse2", x86::sse2::judge)),
        #[cfg(target_arch = "x86_64")]
        x86::avx2::kernel().map(|kernel| ("avx2", kernel)),
        #[cfg(target_arch = "x86_64")]
        x86::avx512::kernel().map(|kernel| ("avx512", kernel)),
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        Some(("neon", neon::judge)),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        Some(("simd128", wasm::judge)),
    ];
    kernels.into_iter().flatten().collect()
}

/// The fastest, unless `CONNECT4_CPU` names another that the processor has.
pub fn best_kernel() -> Kernel {
    let (wanted, kernels) = (std::env::var("CONNECT4_CPU").unwrap_or_default(), kernels());
    let named = kernels.iter().find(|(name, _)| *name == wanted);
    named.or(kernels.last()).map_or(plain::judge, |&(_, kernel)| kernel)
}
