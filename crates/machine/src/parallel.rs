//! Work that threads share out item by item, with the results in the items' order.
//!
//! Unlike with `rayon`, each thread owns a worker, such as a running bot, items start in their
//! order, and the calling thread stays free to report progress and to hear Ctrl-C.

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// How often [`map`] calls its watcher.
const TICK: Duration = Duration::from_millis(20);

/// A place for the result of each item. Any number of threads fill it, and it can be read meanwhile.
///
/// An easy position takes less time than waking a thread, so a claim is one atomic addition.
pub struct Results<R> {
    places: Vec<OnceLock<R>>,
    unclaimed: AtomicUsize,
}

impl<R> Results<R> {
    /// Empty places for `count` results.
    pub fn new(count: usize) -> Self {
        let places = (0..count).map(|_| OnceLock::new()).collect();
        Self { places, unclaimed: AtomicUsize::new(0) }
    }

    /// Claims indices and stores what `work` makes of them, until none is left or `work` gives
    /// `None`. Says how many results it stored.
    pub fn fill(&self, mut work: impl FnMut(usize) -> Option<R>) -> usize {
        let mut next = || {
            let index = self.unclaimed.fetch_add(1, Relaxed);
            self.places.get(index)?.set(work(index)?).ok()
        };
        std::iter::from_fn(&mut next).count()
    }

    /// The result at `index`, once it is in.
    pub fn get(&self, index: usize) -> Option<&R> {
        self.places.get(index)?.get()
    }
}

/// Applies `work` to each index below `count`, on a thread for each of `workers`.
///
/// The calling thread tells `watch` how many are done: first, last, and every few milliseconds.
/// The first error of `work` or `watch` is the result, and it sets the flag that `work` is given.
/// The outer error means that no thread could be started.
pub fn map<W: Send, R: Send + Sync, E: Send>(
    count: usize,
    workers: impl IntoIterator<Item = W>,
    mut watch: impl FnMut(usize) -> Result<(), E>,
    work: impl Fn(&mut W, usize, &AtomicBool) -> Result<R, E> + Sync,
) -> io::Result<Result<Vec<R>, E>> {
    let (results, done, stop) = (Results::new(count), AtomicUsize::new(0), AtomicBool::new(false));
    let serve = |mut worker: W, failures: mpsc::Sender<E>| {
        results.fill(|index| {
            if stop.load(Relaxed) {
                return None;
            }
            let result = work(&mut worker, index, &stop).map_err(|error| failures.send(error));
            done.fetch_add(usize::from(result.is_ok()), Relaxed);
            result.ok()
        })
    };
    let outcome = thread::scope(|scope| {
        let (sender, failures) = mpsc::channel();
        for (started, worker) in workers.into_iter().take(count).enumerate() {
            let sender = sender.clone();
            match thread::Builder::new().spawn_scoped(scope, || serve(worker, sender)) {
                Ok(_) => {}
                Err(error) if started == 0 => return Err(error),
                // Fewer threads give the same results.
                Err(_) => break,
            }
        }
        drop(sender);
        let mut supervise = || loop {
            watch(done.load(Relaxed))?;
            match failures.recv_timeout(TICK) {
                Ok(error) => return Err(error),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return watch(done.load(Relaxed)),
            }
        };
        Ok(supervise().inspect_err(|_| stop.store(true, Relaxed)))
    })?;
    let filled =
        |place: OnceLock<R>| place.into_inner().expect("there is a worker, and none failed");
    Ok(outcome.map(|()| results.places.into_iter().map(filled).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wait_for(flag: &AtomicBool) {
        while !flag.load(Relaxed) {
            thread::yield_now();
        }
    }

    #[test]
    fn results_keep_their_order_when_the_first_comes_last() {
        let (last_is_done, mut reported) = (AtomicBool::new(false), 0);
        let watch = |done| {
            reported = done;
            Ok::<_, ()>(())
        };
        let squares = map(1000, 0..3, watch, |_, index, _| {
            match index {
                0 => wait_for(&last_is_done),
                999 => last_is_done.store(true, Relaxed),
                _ => {}
            }
            Ok(index * index)
        });
        assert_eq!(squares.unwrap(), Ok((0..1000).map(|index| index * index).collect()));
        assert_eq!(reported, 1000);
    }

    #[test]
    fn the_first_error_stops_the_others_and_is_the_result() {
        let work = |_: &mut i32, index, stop: &AtomicBool| {
            if index == 1 {
                return Err::<(), _>("failed");
            }
            wait_for(stop);
            Err("stopped")
        };
        assert_eq!(map(9, 0..2, |_| Ok(()), work).unwrap(), Err("failed"));
        assert_eq!(map(1, 0..2, |_| Err("interrupted"), work).unwrap(), Err("interrupted"));
    }
}
