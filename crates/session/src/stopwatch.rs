use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Times the turn that is under way, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stopwatch {
    /// The time that was spent before the watch last stopped.
    pub spent: u64,
    /// When the watch was started, while it runs.
    pub since: Option<u64>,
}

impl Stopwatch {
    pub fn elapsed(&self, now: Duration) -> u64 {
        let running = self.since.map_or(0, |since| milliseconds(now).saturating_sub(since));
        self.spent.saturating_add(running)
    }

    pub fn set_running(&mut self, runs: bool, now: Duration) {
        *self = Self { spent: self.elapsed(now), since: runs.then(|| milliseconds(now)) };
    }
}

pub fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}
