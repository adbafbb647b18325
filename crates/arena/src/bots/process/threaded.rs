//! A program whose pipes are each served by a thread, for systems without `poll`.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use super::Inbox;
use crate::bots::launch::Confined;

/// An empty chunk ends its stream.
enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

pub struct Running {
    child: Child,
    input: Option<Sender<Vec<u8>>>,
    chunks: Receiver<Chunk>,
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
        let (child, _) =
            launch.cell.spawn(command.stdin(stdin).stdout(stdout).stderr(stderr), 0)?;
        Ok(Self { child, input: Some(requests), chunks })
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
                inbox.output_is_closed = chunk.is_empty();
                inbox.output.extend(chunk);
            }
            Ok(Chunk::Errors(chunk)) => inbox.errors.extend(chunk),
            Err(RecvTimeoutError::Timeout) => return false,
            Err(RecvTimeoutError::Disconnected) => {
                thread::sleep(timeout);
                return false;
            }
        }
        true
    }

    pub fn has_succeeded(&mut self) -> bool {
        super::has_succeeded(&mut self.child)
    }

    pub fn ending(&mut self) -> Option<String> {
        super::ending(&mut self.child)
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

impl Drop for Running {
    fn drop(&mut self) {
        if cfg!(windows) {
            let mut whole_tree = Command::new("taskkill");
            whole_tree.args(["/T", "/F", "/PID", &self.child.id().to_string()]);
            let _ = whole_tree.stdout(Stdio::null()).stderr(Stdio::null()).status();
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(all(test, unix))]
#[test]
fn both_pipes_are_read_to_their_end() {
    let launch = crate::bots::launch::Launch::typed("sh -c 'cat; echo done >&2; exit 3'", None);
    let mut running =
        Running::spawn(&launch.unwrap().confined(&Default::default()).unwrap()).unwrap();
    assert_ne!(running.group(), std::process::id());
    running.send(b"4\n");
    running.close_input();
    let mut inbox = Inbox::default();
    while !inbox.output_is_closed || inbox.errors.is_empty() || running.ending().is_none() {
        running.receive(Duration::from_millis(10), &mut inbox);
    }
    assert_eq!((&inbox.output[..], &inbox.errors[..]), (&b"4\n"[..], &b"done\n"[..]));
    assert_eq!(running.ending().unwrap(), "it exited with status 3");
    assert!(!running.has_succeeded());
}
