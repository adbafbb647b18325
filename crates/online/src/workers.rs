//! Threads for requests that take a while, shared fairly among addresses, and among the tabs of each.
//!
//! The next request is that of whoever has had the least time lately. One that has run for a
//! while is told to stop if somebody else is waiting, and then gives its best answer so far.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use connect4_engine::Host;
use tokio::sync::oneshot;

use crate::failure::{Failure, Result};
use crate::gate::Address;
use crate::lock;

/// How long a request keeps its thread while others wait. The levels answer within a second.
const SLICE: Duration = Duration::from_millis(1200);
/// Time that was used counts for half after this long.
const HALF_LIFE: Duration = Duration::from_secs(30);

/// An address, and the number that one of its tabs goes by. A server for one person has none.
pub type Client = Option<(Address, u64)>;
type Work = Box<dyn FnOnce(&dyn Host) -> Vec<u8> + Send>;

struct Job {
    client: Client,
    work: Work,
    /// It closes when the client has gone.
    answer: oneshot::Sender<Vec<u8>>,
}

#[derive(Default)]
struct Queue {
    waiting: Vec<Job>,
    by_address: HashMap<Option<Address>, Duration>,
    by_client: HashMap<Client, Duration>,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    has_work: Condvar,
    is_closed: AtomicBool,
}

/// Dropping it stops every request, and waits for the threads.
pub struct Workers {
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
    most_waiting: Option<usize>,
}

impl Workers {
    /// Threads that `yield_to_moves` run only when the rest of the server has nothing to do.
    pub fn start(count: usize, most_waiting: Option<usize>, yield_to_moves: bool) -> Self {
        let shared = Arc::<Shared>::default();
        let start = |_| {
            let shared = Arc::clone(&shared);
            thread::spawn(move || {
                if yield_to_moves {
                    lower_own_priority();
                }
                shared.work();
            })
        };
        Self { threads: (0..count).map(start).collect(), shared, most_waiting }
    }

    pub async fn run(&self, client: Client, work: Work) -> Result<Vec<u8>> {
        let (answer, answered) = oneshot::channel();
        {
            let waiting = &mut lock(&self.shared.queue).waiting;
            waiting.retain(|job| !job.answer.is_closed());
            let own = waiting.iter().filter(|job| address(job.client) == address(client)).count();
            if self.most_waiting.is_some_and(|most| own >= most) {
                return Err(Failure::too_many(
                    "too many requests from this address are waiting",
                    SLICE,
                ));
            }
            waiting.push(Job { client, work, answer });
        }
        self.shared.has_work.notify_one();
        answered.await.map_err(|_| Failure::internal("the request could not be answered"))
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        // The lock keeps a thread from missing this between its look and its wait.
        drop((lock(&self.shared.queue), self.shared.is_closed.store(true, Ordering::Relaxed)));
        self.shared.has_work.notify_all();
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

fn address(client: Client) -> Option<Address> {
    client.map(|(address, _)| address)
}

impl Shared {
    fn work(&self) {
        let mut halved = Instant::now();
        while let Some(Job { client, work, answer }) = self.next() {
            let turn = Turn { shared: self, client, answer: &answer, start: Instant::now() };
            let reply = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(&turn)));
            let mut queue = lock(&self.queue);
            queue.charge(client, turn.start.elapsed());
            if halved.elapsed() > HALF_LIFE {
                halved = Instant::now();
                queue.halve();
            }
            drop(queue);
            // A client that has gone needs no answer, and one whose request panicked gets an error.
            let _ = reply.map(|reply| answer.send(reply));
        }
    }

    fn next(&self) -> Option<Job> {
        let is_closed = || self.is_closed.load(Ordering::Relaxed);
        let queue = self
            .has_work
            .wait_while(lock(&self.queue), |queue| queue.waiting.is_empty() && !is_closed());
        let mut queue = queue.unwrap_or_else(PoisonError::into_inner);
        let next =
            (0..queue.waiting.len()).min_by_key(|&place| queue.used(queue.waiting[place].client));
        Some(queue.waiting.remove(next.filter(|_| !is_closed())?))
    }
}

impl Queue {
    fn used(&self, client: Client) -> [Duration; 2] {
        [self.by_address.get(&address(client)), self.by_client.get(&client)]
            .map(|used| used.copied().unwrap_or_default())
    }

    fn charge(&mut self, client: Client, time: Duration) {
        *self.by_address.entry(address(client)).or_default() += time;
        *self.by_client.entry(client).or_default() += time;
    }

    fn halve(&mut self) {
        let halve = |used: &mut Duration| {
            *used /= 2;
            *used > Duration::from_millis(1)
        };
        self.by_address.retain(|_, used| halve(used));
        self.by_client.retain(|_, used| halve(used));
    }
}

/// The host of one request.
struct Turn<'a> {
    shared: &'a Shared,
    client: Client,
    answer: &'a oneshot::Sender<Vec<u8>>,
    start: Instant,
}

impl Host for Turn<'_> {
    fn should_stop(&self) -> bool {
        let is_wanted =
            || lock(&self.shared.queue).waiting.iter().any(|job| job.client != self.client);
        self.answer.is_closed()
            || self.shared.is_closed.load(Ordering::Relaxed)
            || self.client.is_some() && self.start.elapsed() > SLICE && is_wanted()
    }
}

/// Only Linux gives each thread a priority of its own.
fn lower_own_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(19);
}
