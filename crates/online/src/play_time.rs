//! The time that games are played in. It stands while the server is down or cannot store a move,
//! so no player is charged for that, and it does not jump when the system's clock is set.

use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use crate::lock;

/// What it showed when it was last started or stopped, and when it was started, while it runs.
pub struct PlayTime(Mutex<(Duration, Option<Instant>)>);

impl PlayTime {
    pub fn running_from(time: Duration) -> Self {
        Self(Mutex::new((time, Some(Instant::now()))))
    }

    pub fn now(&self) -> Duration {
        let (time, started) = *lock(&self.0);
        time + started.map_or(Duration::ZERO, |started| started.elapsed())
    }

    pub fn is_running(&self) -> bool {
        lock(&self.0).1.is_some()
    }

    pub fn set_running(&self, runs: bool) {
        if runs != self.is_running() {
            let now = self.now();
            *lock(&self.0) = (now, runs.then(Instant::now));
        }
    }
}

/// The real time since 1970.
pub fn date() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}
