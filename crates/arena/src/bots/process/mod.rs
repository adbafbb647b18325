//! A running program that is trusted with nothing: every wait has a deadline, and every buffer a cap.

#[cfg(windows)]
mod job;
mod stopwatch;
mod task;
#[cfg(any(not(unix), test))]
mod threaded;
#[cfg(unix)]
mod unix;

use stopwatch::Stopwatch;
pub use stopwatch::Timing;
pub use task::Ran;
pub(super) use task::run_to_end;
#[cfg(not(unix))]
use threaded::Running;
#[cfg(unix)]
use unix::Running;

use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use connect4_engine::{Host, PlayerError, PlayerErrorKind};

use super::launch::Confined;
use super::log::Log;
use super::reply::{crash, illegal};
use crate::text::{printable, quoted, short_time};

const LONGEST_LINE: usize = 1 << 20;
/// What a bot may log between a request and its answer.
const MOST_LOGGED: usize = 16 << 20;
/// How much of the end of the log goes with a failure.
const TAIL: usize = 2000;
/// How often a wait looks at the host, and at whether the program still runs.
const TICK: Duration = Duration::from_millis(20);
/// The time that a program gets to end by itself.
const EXIT_TIME: Duration = Duration::from_millis(250);

pub(super) struct Deadline<'h> {
    start: Instant,
    allowed: Duration,
    /// What has happened once the time is up.
    failure: &'static str,
    host: &'h dyn Host,
}

impl<'h> Deadline<'h> {
    pub fn after(allowed: Duration, failure: &'static str, host: &'h dyn Host) -> Self {
        Self { start: Instant::now(), allowed, failure, host }
    }

    /// The same deadline, later.
    pub fn extended(&self, extra: Duration) -> Self {
        Self { allowed: self.allowed.saturating_add(extra), ..*self }
    }

    fn left(&self, stopwatch: &mut Stopwatch) -> Duration {
        self.allowed.saturating_add(stopwatch.lost()).saturating_sub(self.start.elapsed())
    }

    fn missed(&self) -> PlayerError {
        let cause = format!("{} within {}", self.failure, short_time(self.allowed));
        PlayerError::new(PlayerErrorKind::Timeout, cause)
    }
}

/// What has come from a program and is not dealt with yet.
#[derive(Default)]
struct Inbox {
    output: Vec<u8>,
    errors: Vec<u8>,
    output_is_closed: bool,
}

pub(super) struct Process {
    running: Running,
    inbox: Inbox,
    log: Log,
    tail: Vec<u8>,
    logged: usize,
    /// Whether the pipes were emptied once more after the deadline.
    is_overdue: bool,
    /// It starts again with each request.
    stopwatch: Stopwatch,
}

impl Process {
    pub fn spawn(launch: &Confined, log: Log, has_own_time: bool) -> io::Result<Self> {
        let running = Running::spawn(launch)?;
        let stopwatch = Stopwatch::start(has_own_time.then(|| running.group()));
        let inbox = Inbox::default();
        Ok(Self { running, inbox, log, tail: Vec::new(), logged: 0, is_overdue: false, stopwatch })
    }

    /// Never blocks. A program that does not read is found out by its silence.
    pub fn send(&mut self, text: &[u8]) {
        self.log_errors(self.inbox.errors.len());
        self.tail.clear();
        (self.logged, self.is_overdue) = (0, false);
        self.stopwatch.restart();
        self.running.send(text);
    }

    /// Of the last request, so far.
    pub fn timing(&mut self) -> Timing {
        self.stopwatch.timing()
    }

    /// Waits for an answer that is too late already, to learn what time it would have needed.
    pub fn outwait(&mut self, overrun: Duration, host: &dyn Host) -> Timing {
        let until = self.timing().own.saturating_add(overrun);
        while self.inbox.output.is_empty()
            && !(self.inbox.output_is_closed || host.should_stop())
            && self.timing().own < until
        {
            self.receive(TICK);
        }
        Timing { is_late_answer: !self.inbox.output.is_empty(), ..self.timing() }
    }

    /// The next line that is not blank, trimmed.
    pub fn line(&mut self, deadline: &Deadline) -> Result<String, PlayerError> {
        let mut searched = 0;
        loop {
            let output = &mut self.inbox.output;
            let end = output[searched..].iter().position(|&byte| byte == b'\n');
            let length = end.map_or(output.len(), |end| searched + end);
            if length > LONGEST_LINE {
                return Err(illegal("it wrote a line of more than 1 MiB"));
            }
            if end.is_some() {
                let line = String::from_utf8_lossy(&output[..length]);
                let line = line.trim_start_matches('\u{feff}').trim().to_owned();
                output.drain(..=length);
                searched = 0;
                if !line.is_empty() {
                    self.stopwatch.note_answer();
                    return Ok(line);
                }
            } else {
                searched = length;
                self.wait(deadline)?;
            }
        }
    }

    /// Fails if the program has written anything that it was not asked for.
    pub fn expect_silence(&mut self) -> Result<(), PlayerError> {
        self.receive(Duration::ZERO);
        match String::from_utf8_lossy(&self.inbox.output).trim().lines().next() {
            None => Ok(()),
            Some(line) => Err(illegal(format!(
                "it wrote {} unasked; anything but the answer belongs on standard error",
                quoted(line)
            ))),
        }
    }

    /// Logs a line of standard output that is no part of the protocol.
    pub fn note(&mut self, line: &str) {
        self.inbox.errors.extend(line.bytes().chain([b'\n']));
        self.log_errors(self.inbox.errors.len());
    }

    pub fn warn(&self, message: &str) {
        self.log.warn(&printable(message));
    }

    /// Kills the program, and adds the end of its log to `error`.
    pub fn fail(mut self, error: &PlayerError) -> PlayerError {
        self.receive(Duration::ZERO);
        self.log_errors(self.inbox.errors.len());
        self.log.write(format!("[connect4] {error}").as_bytes());
        let tail = String::from_utf8_lossy(&self.tail);
        let mut lines: Vec<&str> = tail.trim_end().lines().collect();
        if self.logged > TAIL && lines.len() > 1 {
            lines[0] = "...";
        }
        let message = [error.to_string()].into_iter().chain(lines.into_iter().map(printable));
        PlayerError::new(error.kind(), message.collect::<Vec<_>>().join("\n"))
    }

    /// Closes the program's input, and gives it a moment to save its work before it is killed.
    pub fn dismiss(mut self, farewell: &str) {
        self.send(farewell.as_bytes());
        self.running.close_input();
        self.await_exit();
        self.log_errors(self.inbox.errors.len());
    }

    /// Takes in more output, or says why none will come.
    fn wait(&mut self, deadline: &Deadline) -> Result<(), PlayerError> {
        if self.inbox.output_is_closed {
            return Err(crash(self.await_exit().unwrap_or_else(|| "it closed its output".into())));
        }
        if self.logged > MOST_LOGGED {
            return Err(crash("it logged more than 16 MiB for one move"));
        }
        if deadline.host.should_stop() {
            return Err(PlayerError::new(PlayerErrorKind::NoMove, "it was interrupted"));
        }
        // An answer that waits in the pipe is in time, however late this thread gets to read it.
        let left = deadline.left(&mut self.stopwatch);
        if std::mem::replace(&mut self.is_overdue, left.is_zero()) && left.is_zero() {
            return Err(deadline.missed());
        }
        // A child of the program can hold its output open after its death.
        if !self.receive(left.min(TICK)) && self.running.ending().is_some() {
            self.inbox.output_is_closed |= !self.receive(TICK);
        }
        Ok(())
    }

    fn await_exit(&mut self) -> Option<String> {
        let start = Instant::now();
        loop {
            let ending = self.running.ending();
            let more = self.receive(Duration::from_millis(u64::from(ending.is_none())));
            self.inbox.output.clear();
            if ending.is_some() && !more || start.elapsed() > EXIT_TIME {
                return ending;
            }
        }
    }

    fn receive(&mut self, timeout: Duration) -> bool {
        let any = self.running.receive(timeout, &mut self.inbox);
        // The start of a line waits for its end, so that other bots' lines cannot split it.
        let errors = &self.inbox.errors;
        let whole = errors.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        self.log_errors(if errors.len() > whole + TAIL { errors.len() } else { whole });
        any
    }

    fn log_errors(&mut self, length: usize) {
        if length > 0 {
            self.log.write(&self.inbox.errors[..length]);
            self.logged += length;
            self.tail.extend(self.inbox.errors.drain(..length));
            self.tail.drain(..self.tail.len().saturating_sub(TAIL));
        }
    }
}

fn has_succeeded(status: io::Result<Option<ExitStatus>>) -> bool {
    status.is_ok_and(|status| status.is_some_and(|status| status.success()))
}

/// How a program ended, if it has.
fn ending(status: io::Result<Option<ExitStatus>>) -> Option<String> {
    let status = status.ok()??;
    Some(match status.code() {
        // These are Windows's codes for a crash or a missing library, which are known in this form.
        Some(code @ ..-0xffff) => format!("it exited with status {code:#x}"),
        Some(code) => format!("it exited with status {code}"),
        None => format!("it was killed by {}", status.to_string().replace("signal:", "signal")),
    })
}
