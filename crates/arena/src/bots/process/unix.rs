//! A program in a process group of its own, with its pipes served by `poll` on the calling thread.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit};

use super::Inbox;
use crate::bots::confinement::Watch;
use crate::bots::launch::Confined;

/// Waking a core that has gone to sleep takes longer than a quick bot's move, so a wait stays awake
/// this long first, giving way to any other thread.
const SPIN: Duration = Duration::from_micros(100);

pub struct Running {
    child: Child,
    watch: Option<Watch>,
    /// Leads the group. Dropped after `child` is killed, it takes the child's children with it.
    watchdog: Watchdog,
    input: Option<PipeWriter>,
    unsent: Vec<u8>,
    output: Option<PipeReader>,
    errors: Option<PipeReader>,
    buffer: Box<[u8]>,
}

impl Running {
    pub(super) fn spawn(launch: &Confined) -> io::Result<Self> {
        allow_open_files();
        let watchdog = Watchdog::spawn()?;
        let ((stdin, input), (output, stdout), (errors, stderr)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        rustix::io::ioctl_fionbio(&input, true)?;
        let mut command = launch.command();
        command.stdin(stdin).stdout(stdout).stderr(stderr).process_group(watchdog.0.id() as i32);
        let (child, watch) = launch.cell.spawn(&mut command, watchdog.0.id())?;
        Ok(Self {
            child,
            watch,
            watchdog,
            input: Some(input),
            unsent: Vec::new(),
            output: Some(output),
            errors: Some(errors),
            buffer: vec![0; 1 << 16].into(),
        })
    }

    /// The number of its process group.
    pub fn group(&self) -> u32 {
        self.watchdog.0.id()
    }

    pub fn send(&mut self, text: &[u8]) {
        self.unsent.extend(text);
        match self.input.as_mut().map(|input| input.write(&self.unsent)) {
            Some(Ok(written)) => drop(self.unsent.drain(..written)),
            Some(Err(error)) if error.kind() != io::ErrorKind::BrokenPipe => {}
            Some(Err(_)) | None => self.unsent.clear(),
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for either pipe, and says whether anything came.
    pub fn receive(&mut self, timeout: Duration, inbox: &mut Inbox) -> bool {
        if !self.unsent.is_empty() {
            self.send(&[]);
        }
        let open = [&self.output, &self.errors].into_iter().flatten();
        let mut watched: Vec<_> = open.map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        if !wait(&mut watched, timeout) {
            return false;
        }
        let mut ready = watched.iter().map(|pipe| !pipe.revents().is_empty());
        let [output, errors] =
            [&self.output, &self.errors].map(|pipe| pipe.is_some() && ready.next() == Some(true));
        if output {
            read(&mut self.output, &mut self.buffer, &mut inbox.output);
            inbox.output_is_closed = self.output.is_none();
        }
        if errors {
            read(&mut self.errors, &mut self.buffer, &mut inbox.errors);
        }
        true
    }

    pub fn has_succeeded(&mut self) -> bool {
        super::has_succeeded(self.child.try_wait())
    }

    pub fn ending(&mut self) -> Option<String> {
        let ending = super::ending(self.child.try_wait())?;
        Some(self.watch.as_ref().and_then(Watch::breach).unwrap_or(ending))
    }
}

/// A bot takes four pipes, and the usual limit of 256 or 1,024 files is too low for a class.
fn allow_open_files() {
    // macOS grants no more than this.
    const WANTED: u64 = 10_240;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = maximum.map_or(WANTED, |most| most.min(WANTED));
    if current.is_some_and(|current| current < wanted) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum });
    }
}

/// Whether a pipe became ready. A signal cuts the wait short, and the caller comes again.
fn wait(pipes: &mut [PollFd<'_>], timeout: Duration) -> bool {
    let mut is_ready_within =
        |time| poll(pipes, Timespec::try_from(time).ok().as_ref()).unwrap_or(0) > 0;
    let start = Instant::now();
    while start.elapsed() < timeout.min(SPIN) {
        if is_ready_within(Duration::ZERO) {
            return true;
        }
        thread::yield_now();
    }
    is_ready_within(timeout.saturating_sub(SPIN))
}

/// Reads what a ready pipe holds, and closes it at its end.
fn read(pipe: &mut Option<PipeReader>, buffer: &mut [u8], into: &mut Vec<u8>) {
    match pipe.as_mut().map(|pipe| pipe.read(buffer)) {
        Some(Ok(length @ 1..)) => into.extend(&buffer[..length]),
        Some(Err(error)) if error.kind() == io::ErrorKind::Interrupted => {}
        _ => *pipe = None,
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A shell that kills its process group when its input ends. That input is a pipe from this
/// process, so the group dies with it even after `kill -9`, when no code of ours gets to run.
struct Watchdog(Child);

impl Watchdog {
    fn spawn() -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]).process_group(0);
        let shell = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        shell.map(Self).map_err(|error| io::Error::other(format!("cannot run /bin/sh: {error}")))
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // The leader is reaped only after this, so the group's number cannot have been reused.
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.wait();
    }
}
