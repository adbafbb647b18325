//! Long work without the GIL that still answers Ctrl-C.

use std::cell::{Cell, OnceCell};
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use connect4_engine::Host;
use pyo3::prelude::*;

const TICK: Duration = Duration::from_millis(50);
/// A batch of requests is complete once none has come for this long.
const LULL: Duration = Duration::from_millis(2);

/// Stops a search once one of Python's signal handlers raises an exception.
struct Signals {
    checked: Cell<Instant>,
    raised: OnceCell<PyErr>,
}

impl Host for Signals {
    fn should_stop(&self) -> bool {
        if self.raised.get().is_none() && self.checked.get().elapsed() >= TICK {
            // A daemon thread may still be searching while the interpreter shuts down.
            if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                self.raised.get_or_init(|| error);
            }
            self.checked.set(Instant::now());
        }
        self.raised.get().is_some()
    }
}

/// Runs `work` on this thread.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&dyn Host) -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        let signals = Signals { checked: Cell::new(Instant::now()), raised: OnceCell::new() };
        let result = work(&signals);
        signals.raised.into_inner().map_or(Ok(result), Err)
    })
}

/// Runs `work` on another thread, while this one hands `serve` its requests: up to `at_once`
/// that come close together, or none after a tick without any. An exception from `serve` or from
/// a signal sets the flag to stop.
///
/// `work` must drop every copy of the sender by its end.
pub fn serving<R: Send, T: Send>(
    py: Python<'_>,
    at_once: usize,
    work: impl FnOnce(Sender<R>, &AtomicBool) -> T + Send,
    mut serve: impl FnMut(Python<'_>, &[R]) -> PyResult<()> + Send,
) -> PyResult<T> {
    let stop = &AtomicBool::new(false);
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, requests) = mpsc::channel();
            let worker = thread::Builder::new().spawn_scoped(scope, || work(sender, stop))?;
            let served = loop {
                let mut batch = match requests.recv_timeout(TICK) {
                    Err(RecvTimeoutError::Disconnected) => break Ok(()),
                    request => Vec::from_iter(request),
                };
                while (1..at_once).contains(&batch.len())
                    && let Ok(request) = requests.recv_timeout(LULL)
                {
                    batch.push(request);
                }
                let turn = |py: Python<'_>| py.check_signals().and_then(|()| serve(py, &batch));
                if let Some(Err(error)) = Python::try_attach(turn) {
                    break Err(error);
                }
            };
            stop.store(true, Ordering::Relaxed);
            drop(requests);
            let result = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
            served.map(|()| result)
        })
    })
}
