//! Work on several threads, watched from the calling one.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use connect4_engine::Host;
use connect4_machine::parallel;

use crate::ArenaError;

const TICK: Duration = Duration::from_millis(20);
const MOST_JOBS: usize = 1024;
/// This many Python interpreters fit in a laptop's memory.
const USUAL_PROCESSES: usize = 400;

/// What a run is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Starting the players.
    Starting,
    /// Choosing openings, or positions to grade on.
    Choosing,
    /// Playing games, or asking for moves.
    Playing,
}

/// How far a run has come. It is reported many times a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    stage: Stage,
    done: u64,
    total: u64,
}

impl Status {
    /// What is being counted.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// How many are done.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// How many there are to do. The games that a resumed run already had are in neither count.
    pub fn total(&self) -> u64 {
        self.total
    }
}

impl Stage {
    pub(crate) fn at(self, done: u64, total: u64) -> Status {
        Status { stage: self, done, total }
    }
}

/// The number of jobs asked for, or one for each core. Each job runs its own copy of `bots` programs.
pub(crate) fn count(asked: Option<usize>, bots: usize) -> Result<usize, ArenaError> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    match asked {
        None => Ok((USUAL_PROCESSES / bots.max(1)).clamp(1, cores)),
        Some(jobs @ 1..=MOST_JOBS) => Ok(jobs),
        Some(jobs) => {
            Err(ArenaError::Settings(format!("a run has 1 to {MOST_JOBS} jobs, not {jobs}")))
        }
    }
}

/// Runs `work` on each input, on a thread each, and gives the results in the order they came.
///
/// The flag that `work` gets is set when the host stops or a job fails.
pub(crate) fn run<I: Send, R: Send>(
    inputs: impl IntoIterator<Item = I>,
    host: &dyn Host,
    mut tick: impl FnMut(),
    work: impl Fn(I, &AtomicBool) -> Result<R, ArenaError> + Sync,
) -> Result<Vec<R>, ArenaError> {
    let (stop, work) = (&AtomicBool::new(host.should_stop()), &work);
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        for input in inputs {
            let own_sender = sender.clone();
            let job = move || drop(own_sender.send(work(input, stop)));
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, job) {
                let _ = sender.send(Err(ArenaError::Jobs(error)));
                break;
            }
        }
        drop(sender);
        let (mut outputs, mut failure) = (Vec::new(), None);
        loop {
            tick();
            match results.recv_timeout(TICK) {
                Ok(Ok(output)) => outputs.push(output),
                Ok(Err(error)) => failure = failure.or(Some(error)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return failure.map_or(Ok(outputs), Err),
            }
            if !stop.should_stop() && (failure.is_some() || host.should_stop()) {
                stop.store(true, Ordering::Relaxed);
            }
        }
    })
}

/// Applies `work` to each item, on a thread for each of `workers`, and keeps the items' order.
pub(crate) fn map<T: Sync, W: Send, R: Send + Sync>(
    items: &[T],
    workers: impl IntoIterator<Item = W>,
    host: &dyn Host,
    mut tick: impl FnMut(),
    work: impl Fn(&mut W, usize, &T, &AtomicBool) -> Result<R, ArenaError> + Sync,
) -> Result<Vec<R>, ArenaError> {
    let watch = |_| {
        tick();
        if host.should_stop() { Err(ArenaError::Interrupted) } else { Ok(()) }
    };
    let work = |worker: &mut W, index, stop: &_| work(worker, index, &items[index], stop);
    parallel::map(items.len(), workers, watch, work).map_err(ArenaError::Jobs)?
}
