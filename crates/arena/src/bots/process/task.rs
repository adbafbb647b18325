//! A program that is run once, such as a compiler.

use std::time::Duration;

use super::{Deadline, Inbox, Running, TICK};
use crate::bots::launch::Confined;
use crate::text::printable;

/// A compiler's first errors are the ones that matter.
const MOST_KEPT: usize = 4000;

/// Fails unless the program ends in time with status 0.
pub(in crate::bots) fn run_to_end(launch: &Confined, deadline: &Deadline) -> Result<(), String> {
    let mut running = Running::spawn(launch).map_err(|error| launch.explain(&error))?;
    running.close_input();
    let (mut inbox, mut printed) = (Inbox::default(), Vec::new());
    let failure = loop {
        let ending = running.ending();
        let wait = match ending {
            Some(_) => Duration::ZERO,
            None if inbox.output_is_closed => TICK / 20,
            None => TICK,
        };
        let has_more = running.receive(wait, &mut inbox);
        printed.extend(inbox.output.drain(..).chain(inbox.errors.drain(..)));
        printed.truncate(MOST_KEPT);
        match ending.filter(|_| !has_more) {
            Some(_) if running.has_succeeded() => return Ok(()),
            Some(ending) => break ending,
            None if deadline.host.should_stop() => break "it was interrupted".to_owned(),
            None if deadline.left().is_zero() => break deadline.missed().to_string(),
            None => {}
        }
    };
    let is_cut = printed.len() == MOST_KEPT;
    let printed = String::from_utf8_lossy(&printed);
    let lines = printed.trim_end().lines().chain(is_cut.then_some("...")).map(printable);
    Err([failure].into_iter().chain(lines).collect::<Vec<_>>().join("\n"))
}
