//! A program that is run once, such as a compiler.

use std::time::Duration;

use super::{Deadline, Inbox, Running, Stopwatch, TICK};
use crate::bots::launch::Confined;
use crate::text::printable;

/// A compiler's first errors are the ones that matter.
const MOST_SHOWN: usize = 4000;
const MOST_OUTPUT: usize = 1 << 20;

/// What came of a program that was run once.
#[derive(Debug, Default)]
pub struct Ran {
    /// The first MiB of its standard output.
    pub output: Vec<u8>,
    /// Why it did not end in time with status 0.
    pub failure: Option<String>,
    pub is_timeout: bool,
    /// The beginning of both its streams.
    printed: Vec<u8>,
}

impl Ran {
    pub fn never(cause: String) -> Self {
        Self { failure: Some(cause), ..Self::default() }
    }

    /// A failure comes with the beginning of what the program printed.
    pub fn result(&self) -> Result<(), String> {
        let Some(failure) = self.failure.clone() else { return Ok(()) };
        let is_cut = self.printed.len() == MOST_SHOWN;
        let printed = String::from_utf8_lossy(&self.printed);
        let lines = printed.trim_end().lines().chain(is_cut.then_some("...")).map(printable);
        Err([failure].into_iter().chain(lines).collect::<Vec<_>>().join("\n"))
    }
}

/// The deadline counts only the program's own time.
pub(in crate::bots) fn run_to_end(launch: &Confined, input: &[u8], deadline: &Deadline) -> Ran {
    let mut running = match Running::spawn(launch) {
        Ok(running) => running,
        Err(error) => return Ran::never(launch.explain(&error)),
    };
    let mut stopwatch = Stopwatch::start(Some(running.group()));
    running.send(input);
    running.close_input();
    let (mut inbox, mut ran) = (Inbox::default(), Ran::default());
    ran.failure = loop {
        let ending = running.ending();
        let wait = match ending {
            Some(_) => Duration::ZERO,
            None if inbox.output_is_closed => TICK / 20,
            None => TICK,
        };
        let has_more = running.receive(wait, &mut inbox);
        ran.output.extend(inbox.output.iter().take(MOST_OUTPUT - ran.output.len()));
        let both = inbox.output.drain(..).chain(inbox.errors.drain(..));
        ran.printed.extend(both.take(MOST_SHOWN - ran.printed.len()));
        match ending.filter(|_| !has_more) {
            Some(_) if running.has_succeeded() => break None,
            Some(ending) => break Some(ending),
            None if deadline.host.should_stop() => break Some("it was interrupted".to_owned()),
            None if deadline.left(&mut stopwatch).is_zero() => {
                ran.is_timeout = true;
                break Some(deadline.missed().to_string());
            }
            None => {}
        }
    };
    ran
}
