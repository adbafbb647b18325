//! The time that games are played in.
//!
//! It passes only while this process runs, so no player is charged for a time in which the process
//! was stopped or the computer slept. It does not jump when the system's clock is set.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

/// A thread reads the time this often, so a much longer gap between readings is a stop.
const BEAT: Duration = Duration::from_millis(50);
const LONGEST_GAP: Duration = Duration::from_millis(200);

/// A clock that stands while the process does. Its clones tell the same time.
#[derive(Clone)]
pub struct PlayTime(Arc<Mutex<Reading>>);

struct Reading {
    time: Duration,
    stood: Duration,
    taken: Instant,
    is_running: bool,
}

impl PlayTime {
    /// A clock that shows `time` now.
    pub fn running_from(time: Duration) -> Self {
        let reading =
            Reading { time, stood: Duration::ZERO, taken: Instant::now(), is_running: true };
        let clock = Self(Arc::new(Mutex::new(reading)));
        let shared = Arc::downgrade(&clock.0);
        thread::spawn(move || {
            while shared.upgrade().map(|reading| Self(reading).now()).is_some() {
                thread::sleep(BEAT);
            }
        });
        clock
    }

    /// What the clock shows.
    pub fn now(&self) -> Duration {
        self.read().time
    }

    /// How long it has stood in all.
    pub fn stood(&self) -> Duration {
        self.read().stood
    }

    /// False after [`Self::set_running`] has stopped the clock.
    pub fn is_running(&self) -> bool {
        self.read().is_running
    }

    /// Stops the clock, or lets it go on.
    pub fn set_running(&self, runs: bool) {
        self.read().is_running = runs;
    }

    fn read(&self) -> MutexGuard<'_, Reading> {
        let mut reading = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let before = std::mem::replace(&mut reading.taken, Instant::now());
        let gap = reading.taken - before;
        let passed = if reading.is_running { gap.min(LONGEST_GAP) } else { Duration::ZERO };
        reading.time += passed;
        reading.stood += gap - passed;
        reading
    }
}

/// The real time since 1970.
pub fn date() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}
