//! A note of the positions that threads are searching, so that each can leave the others' until last.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const SLOTS: usize = 1 << 12;

/// Positions are named by a well-mixed hash. A lost or false claim only changes the order of work.
pub struct Claims(Vec<AtomicU64>);

impl Claims {
    /// Whether some thread is in the position.
    #[inline]
    pub fn is_claimed(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    /// Notes that the calling thread enters the position.
    #[inline]
    pub fn claim(&self, hash: u64) {
        self.slot(hash).store(hash, Relaxed);
    }

    /// Notes that it has left.
    #[inline]
    pub fn release(&self, hash: u64) {
        self.slot(hash).store(0, Relaxed);
    }

    #[inline]
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.0[(hash >> (u64::BITS - SLOTS.ilog2())) as usize]
    }
}

impl Default for Claims {
    fn default() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }
}
