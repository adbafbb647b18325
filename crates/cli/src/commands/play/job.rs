use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread::{self, JoinHandle};

/// A search on a thread of its own, so that the screen and the clocks stay alive. Dropping it stops
/// the search.
pub struct Job<T> {
    pub results: Receiver<T>,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> Job<T> {
    /// `work` gets the host for its searches, and a function that hands over a result.
    pub fn start(work: impl FnOnce(&AtomicBool, &dyn Fn(T)) + Send + 'static) -> Self {
        let (sender, results) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let host = Arc::clone(&stop);
        let thread = thread::spawn(move || work(&host, &|result| drop(sender.send(result))));
        Self { results, stop, thread: Some(thread) }
    }

    /// The next result, if it is in.
    pub fn result(&self) -> Option<T> {
        self.results.try_recv().ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// A value that a job improves step by step.
pub struct Growing<T> {
    pub value: T,
    job: Option<Job<T>>,
}

impl<T: Clone + Send + 'static> Growing<T> {
    /// `work` gets a copy of `value` to improve, and hands over each better one.
    pub fn start(value: T, work: impl FnOnce(T, &AtomicBool, &dyn Fn(T)) + Send + 'static) -> Self {
        let copy = value.clone();
        Self { value, job: Some(Job::start(move |host, send| work(copy, host, send))) }
    }

    /// Takes in what the job has found so far.
    pub fn collect(&mut self) {
        while let Some(job) = &self.job {
            match job.results.try_recv() {
                Ok(value) => self.value = value,
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.job = None,
            }
        }
    }

    pub fn is_growing(&self) -> bool {
        self.job.is_some()
    }
}
