use core::ops::RangeInclusive;
use core::time::Duration;

use crate::Score;

/// The program around a search: it owns the clock and the stop signal, and searches poll it.
///
/// Only the thread that started the search calls the host. An `AtomicBool` is a host that stops
/// the search once it is set.
pub trait Host {
    /// The time since any fixed moment.
    ///
    /// The default is the system clock. Where there is none (without `std`, or in a browser), the
    /// default stands still, so limits on time need a host with a clock of its own.
    fn now(&self) -> Duration {
        system_time()
    }

    /// Whether the search should end now.
    fn should_stop(&self) -> bool {
        false
    }

    /// Hears, many times a second, how far a long solve has come.
    fn report(&self, progress: &Progress) {
        let _ = progress;
    }
}

/// The host that never stops a search.
pub(super) struct Patient;

impl Host for Patient {}

#[cfg(target_has_atomic = "8")]
impl Host for core::sync::atomic::AtomicBool {
    #[inline]
    fn should_stop(&self) -> bool {
        self.load(core::sync::atomic::Ordering::Relaxed)
    }
}

fn system_time() -> Duration {
    #[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
    {
        static START: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
        START.get_or_init(std::time::Instant::now).elapsed()
    }
    #[cfg(not(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown")))))]
    Duration::ZERO
}

/// How far the solve of one position has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    nodes: u64,
    bounds: RangeInclusive<Score>,
}

impl Progress {
    /// A report after `nodes` positions, with the score proven to lie in `bounds`.
    pub fn new(nodes: u64, bounds: RangeInclusive<Score>) -> Self {
        Self { nodes, bounds }
    }

    /// The positions searched so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The range that the score is proven to lie in.
    pub fn bounds(&self) -> RangeInclusive<Score> {
        self.bounds.clone()
    }
}
