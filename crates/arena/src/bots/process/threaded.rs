//! A program whose pipes are each served by a thread, for systems without `poll`.

use std::io::{self, Read, Write};
#[cfg(not(windows))]
use std::process::Child as Job;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::Inbox;
#[cfg(windows)]
use super::job::Job;
use crate::bots::launch::Confined;

/// How long the pipes of a program that has ended may stay open, as they do if its child has them.
const LAST_WORDS: Duration = Duration::from_millis(150);

/// An empty chunk ends its stream.
enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

pub struct Running {
    child: Job,
    input: Option<Sender<Vec<u8>>>,
    chunks: Receiver<Chunk>,
    open_pipes: u8,
    ended: Option<Instant>,
}

impl Running {
    pub(super) fn spawn(launch: &Confined) -> io::Result<Self> {
        let ((stdin, mut input), (output, stdout), (errors, stderr)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        let (requests, unsent) = mpsc::channel::<Vec<u8>>();
        thread::Builder::new()
            .spawn(move || unsent.iter().try_for_each(|text| input.write_all(&text)))?;
        // The bound makes a program that floods a pipe wait, instead of filling memory.
        let (sender, chunks) = mpsc::sync_channel(4);
        forward(output, sender.clone(), Chunk::Output)?;
        forward(errors, sender, Chunk::Errors)?;
        let mut command = launch.command();
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        let start = |command: &mut Command| Ok::<_, io::Error>(launch.cell.spawn(command, 0)?.0);
        #[cfg(windows)]
        let child = Job::spawn(command, start)?;
        #[cfg(not(windows))]
        let child = start(&mut command)?;
        Ok(Self { child, input: Some(requests), chunks, open_pipes: 2, ended: None })
    }

    /// It has no process group, so it stands for itself.
    pub fn group(&self) -> u32 {
        self.child.id()
    }

    pub fn send(&mut self, text: &[u8]) {
        let _ = self.input.as_ref().map(|input| input.send(text.to_vec()));
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for either pipe, and says whether anything came.
    pub fn receive(&mut self, timeout: Duration, inbox: &mut Inbox) -> bool {
        match self.chunks.recv_timeout(timeout) {
            Ok(Chunk::Output(chunk)) => {
                self.open_pipes -= u8::from(chunk.is_empty());
                inbox.output_is_closed |= chunk.is_empty();
                inbox.output.extend(chunk);
            }
            Ok(Chunk::Errors(chunk)) => {
                self.open_pipes -= u8::from(chunk.is_empty());
                inbox.errors.extend(chunk);
            }
            Err(RecvTimeoutError::Timeout) => return false,
            Err(RecvTimeoutError::Disconnected) => {
                thread::sleep(timeout);
                return false;
            }
        }
        true
    }

    pub fn has_succeeded(&mut self) -> bool {
        super::has_succeeded(self.child.try_wait())
    }

    /// What the program wrote last may still be with a thread, so its end is told only after that.
    pub fn ending(&mut self) -> Option<String> {
        let ending = super::ending(self.child.try_wait())?;
        let ended = self.ended.get_or_insert_with(Instant::now);
        (self.open_pipes == 0 || ended.elapsed() > LAST_WORDS).then_some(ending)
    }
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    chunks: SyncSender<Chunk>,
    wrap: fn(Vec<u8>) -> Chunk,
) -> io::Result<()> {
    let pump = move || {
        let mut buffer = vec![0; 1 << 16];
        loop {
            let length = pipe.read(&mut buffer).unwrap_or(0);
            if chunks.send(wrap(buffer[..length].to_vec())).is_err() || length == 0 {
                return;
            }
        }
    };
    thread::Builder::new().spawn(pump).map(drop)
}

#[cfg(all(test, unix))]
#[test]
fn both_pipes_are_read_before_the_end_is_told() {
    let launch = crate::bots::launch::Launch::typed("sh -c 'cat; echo done >&2; exit 3'", None);
    let mut running =
        Running::spawn(&launch.unwrap().confined(&Default::default()).unwrap()).unwrap();
    assert_ne!(running.group(), std::process::id());
    running.send(b"4\n");
    running.close_input();
    let mut inbox = Inbox::default();
    while super::ending(running.child.try_wait()).is_none() {
        thread::yield_now();
    }
    assert_eq!(running.ending(), None);
    while !inbox.output_is_closed || inbox.errors.is_empty() || running.ending().is_none() {
        running.receive(Duration::from_millis(10), &mut inbox);
    }
    assert_eq!((&inbox.output[..], &inbox.errors[..]), (&b"4\n"[..], &b"done\n"[..]));
    assert_eq!(running.ending().unwrap(), "it exited with status 3");
    assert!(!running.has_succeeded());
}
