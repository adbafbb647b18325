//! Ctrl-C as a request to stop. Until a command asks for it, Ctrl-C simply ends the process.

mod scratch;

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

pub use self::scratch::Cleanup;
use crate::exit;

/// How often a thread that waits looks for Ctrl-C.
pub const POLL: Duration = Duration::from_millis(25);

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Catches Ctrl-C and termination from now on. The flag is a [`Host`](connect4_engine::Host) that
/// stops a search. A second signal ends the process at once, and removes the temporary folders
/// that were made after this call.
pub fn catch() -> &'static AtomicBool {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without a handler the signal still ends the process, only with less grace.
        let _ = ctrlc::set_handler(|| {
            if REQUESTED.swap(true, Ordering::Relaxed) {
                scratch::remove_and_exit(exit::INTERRUPTED);
            }
        });
        scratch::create();
    });
    &REQUESTED
}

/// Whether a signal has been caught.
pub fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Waits for the next message, unless a signal comes first. `None` once the sender is gone.
pub fn receive<T>(receiver: &Receiver<T>) -> anyhow::Result<Option<T>> {
    while !is_requested() {
        match receiver.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) => {}
            received => return Ok(received.ok()),
        }
    }
    Err(exit::interrupted())
}
