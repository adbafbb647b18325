//! The net is compiled once for each instruction set, and one is chosen at run time.

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod plain;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::forward::Judgement;
use super::inputs::Query;
use super::shape::Shape;
use super::weights::Side;

/// The net's code for one instruction set.
pub type Kernel = fn(&Side, &Shape, &Query) -> Judgement;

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
