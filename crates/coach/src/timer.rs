use std::time::Duration;

use connect4_engine::{Budget, Host};

/// One allowance of time, shared among several searches. What one leaves goes to the next.
#[derive(Clone, Copy)]
pub struct Timer<'h> {
    pub host: &'h dyn Host,
    start: Duration,
    time: Duration,
}

impl<'h> Timer<'h> {
    pub fn start(time: Duration, host: &'h dyn Host) -> Self {
        Self { host, start: host.now(), time }
    }

    /// The same timer, but ending once `percent` of this one is spent.
    pub fn until(self, percent: u32) -> Self {
        Self { time: self.time / 100 * percent, ..self }
    }

    pub fn left(self) -> Duration {
        self.time.saturating_sub(self.host.now().saturating_sub(self.start))
    }

    pub fn budget(self) -> Budget<'h> {
        Budget::new().with_time(self.left()).with_host(self.host)
    }
}
