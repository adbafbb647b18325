//! A program's own time, which leaves out what a busy or a sleeping machine has kept from it.

use std::time::{Duration, Instant};

/// A program that answers sooner than this is never looked at.
const FIRST_LOOK: Duration = Duration::from_millis(20);
const INTERVAL: Duration = Duration::from_millis(50);
/// The waiting thread wakes many times a second, so a longer gap means that everything stood still.
const PAUSE: Duration = Duration::from_millis(500);
/// The kernel counts a process's time in steps of this length.
const STEP: Duration = Duration::from_millis(10);
/// A program that avoids the processor on purpose is still charged one part in this many.
const LONGEST_STRETCH: u32 = 20;

/// How the time of one request went.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    pub own: Duration,
    /// What the program spent waiting for a processor, or in a pause of the machine.
    pub lost: Duration,
    /// Whether it answered after its limit, at its `own` time.
    pub is_late_answer: bool,
}

/// What the processes of a group have had of the processors so far, and whether they want more.
#[derive(Clone, Copy)]
struct Usage {
    time: Duration,
    is_runnable: bool,
}

pub(super) struct Stopwatch {
    /// Without the program's process group, all the time that passes is its own.
    group: Option<u32>,
    start: Instant,
    looked: Instant,
    usage: Option<Usage>,
    lost: Duration,
}

impl Stopwatch {
    pub fn start(group: Option<u32>) -> Self {
        let start = Instant::now();
        Self { group, start, looked: start, usage: None, lost: Duration::ZERO }
    }

    pub fn restart(&mut self) {
        *self = Self::start(self.group);
    }

    /// It must be called many times a second while the program is waited for.
    pub fn lost(&mut self) -> Duration {
        if self.looked.elapsed() >= if self.usage.is_some() { INTERVAL } else { FIRST_LOOK } {
            self.look(false);
        }
        self.lost
    }

    /// A program that was runnable at the last look has stayed so until its answer.
    pub fn note_answer(&mut self) {
        if self.usage.is_some_and(|own| own.is_runnable) {
            self.look(true);
        }
    }

    fn look(&mut self, was_runnable: bool) {
        let (Some(group), passed) = (self.group, self.looked.elapsed()) else { return };
        self.looked += passed;
        let before = std::mem::replace(&mut self.usage, usage(group));
        let now =
            self.usage.map(|own| Usage { is_runnable: own.is_runnable || was_runnable, ..own });
        self.lost = (self.lost + passed).saturating_sub(charge(passed, before.zip(now)));
    }

    pub fn timing(&mut self) -> Timing {
        let lost = self.lost();
        Timing { own: self.start.elapsed().saturating_sub(lost), lost, is_late_answer: false }
    }
}

/// A program pays for the time in which it ran or slept. It may pay a step more than has passed,
/// so that the steps even out.
fn charge(passed: Duration, usages: Option<(Usage, Usage)>) -> Duration {
    let ran = usages.map(|(before, now)| now.time.saturating_sub(before.time).min(passed + STEP));
    match ran {
        _ if passed >= PAUSE => ran.unwrap_or_default().max(INTERVAL),
        Some(ran) if usages.is_some_and(|(_, now)| now.is_runnable) => {
            ran.max(passed / LONGEST_STRETCH)
        }
        _ => passed,
    }
}

#[cfg(target_os = "linux")]
fn usage(group: u32) -> Option<Usage> {
    use nix::unistd::{Pid, getpgid};
    use procfs::process::{Process, all_processes};

    let is_member = |process: &Process| {
        getpgid(Some(Pid::from_raw(process.pid))).is_ok_and(|own| own.as_raw() as u32 == group)
    };
    let (mut steps, mut is_runnable) = (0, false);
    for process in all_processes().ok()?.flatten().filter(is_member) {
        let Ok(own) = process.stat() else { continue };
        steps += own.utime + own.stime + (own.cutime + own.cstime) as u64;
        let mut threads = process.tasks().into_iter().flatten().flatten();
        is_runnable |= threads.any(|thread| thread.stat().is_ok_and(|own| own.state == 'R'));
    }
    let time = Duration::from_secs_f64(steps as f64 / procfs::ticks_per_second() as f64);
    Some(Usage { time, is_runnable })
}

#[cfg(not(target_os = "linux"))]
fn usage(_: u32) -> Option<Usage> {
    None
}

#[test]
fn a_program_pays_for_running_and_sleeping_but_not_for_waiting() {
    let charged = |passed, ran: u64, is_runnable| {
        let usage = |time| Usage { time: Duration::from_millis(time), is_runnable };
        charge(Duration::from_millis(passed), Some((usage(700), usage(700 + ran)))).as_millis()
    };
    assert_eq!([charged(60, 60, true), charged(60, 0, false)], [60, 60]);
    assert_eq!([charged(60, 20, true), charged(60, 0, true), charged(60, 120, true)], [20, 3, 70]);
    assert_eq!([charged(9000, 0, false), charged(9000, 300, true)], [50, 300]);
}
