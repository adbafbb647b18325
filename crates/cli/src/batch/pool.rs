//! Threads that share out the positions of each batch.
//!
//! An easy position takes less time than waking a thread. So workers go straight on to the next
//! batch, and wake the writer only once for a batch.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle, Thread};

use connect4_engine::Game;
use connect4_engine::notation::Item;
use connect4_machine::parallel::Results;

/// A batch, and its answers as they come in.
pub struct Task<A> {
    items: Vec<Item>,
    answers: Results<Option<A>>,
    unanswered: AtomicUsize,
    writer: Thread,
}

impl<A> Task<A> {
    /// The calling thread is unparked when the last answer is in.
    pub fn new(items: Vec<Item>) -> Arc<Self> {
        Arc::new(Self {
            answers: Results::new(items.len()),
            unanswered: AtomicUsize::new(items.len()),
            writer: thread::current(),
            items,
        })
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn has_several_positions(&self) -> bool {
        self.items.iter().filter_map(game_of).nth(1).is_some()
    }

    /// An item that is done, with its answer if it is a position.
    pub fn done(&self, index: usize) -> Option<(&Item, Option<&A>)> {
        Some((self.items.get(index)?, self.answers.get(index)?.as_ref()))
    }

    /// Answers positions until none is unclaimed.
    pub fn work(&self, mut answer: impl FnMut(&Game) -> A) {
        let answered =
            self.answers.fill(|index| Some(game_of(&self.items[index]).map(&mut answer)));
        if self.unanswered.fetch_sub(answered, Ordering::AcqRel) == answered {
            self.writer.unpark();
        }
    }
}

fn game_of(item: &Item) -> Option<&Game> {
    match item {
        Item::Entry(entry) => entry.game().ok(),
        _ => None,
    }
}

/// The workers are never joined: when the command fails they end with the process, in mid-search.
pub struct Pool<A> {
    workers: Vec<Worker<A>>,
}

struct Worker<A> {
    tasks: Sender<Arc<Task<A>>>,
    thread: JoinHandle<()>,
}

impl<A: Send + Sync + 'static> Pool<A> {
    /// A thread for each of `workers`.
    pub fn start<W>(workers: impl Iterator<Item = W>) -> io::Result<Self>
    where
        W: FnMut(&Game) -> A + Send + 'static,
    {
        let start = |mut worker: W| {
            let (sender, tasks) = mpsc::channel::<Arc<Task<A>>>();
            let work = move || tasks.iter().for_each(|task| task.work(&mut worker));
            Ok(Worker { tasks: sender, thread: thread::Builder::new().spawn(work)? })
        };
        Ok(Self { workers: workers.map(start).collect::<io::Result<_>>()? })
    }

    pub fn share(&self, task: &Arc<Task<A>>) {
        for worker in &self.workers {
            let _ = worker.tasks.send(Arc::clone(task));
        }
    }

    /// Whether a worker has panicked, so that an answer will never come.
    pub fn is_broken(&self) -> bool {
        self.workers.iter().any(|worker| worker.thread.is_finished())
    }
}
