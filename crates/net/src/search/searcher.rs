//! What lasts from one search to the next, and the threads of a search.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use connect4_rules::Budget;

use super::table::Table;
use super::tree::Search;
use crate::shape::Shape;
use crate::vector::{Kernel, best_kernel};
use crate::weights::Weights;

/// More threads than this only get in each other's way.
const MAX_THREADS: usize = 64;

pub struct Searcher<'w> {
    pub(super) weights: &'w Weights,
    pub(super) kernel: Kernel,
    pub(super) table: Table,
    pub(super) seed: u64,
    pub(super) blur: i32,
}

impl<'w> Searcher<'w> {
    pub fn new(weights: &'w Weights, table_bytes: usize) -> Self {
        Self { weights, kernel: best_kernel(), table: Table::new(table_bytes), seed: 0, blur: 0 }
    }

    /// Misjudges each position by up to `blur`, in a way that follows from `seed`.
    pub fn blurred(self, blur: i32, seed: u64) -> Self {
        Self { blur, seed, ..self }
    }

    pub fn table_bytes(&self) -> usize {
        self.table.bytes()
    }

    /// Starts a search, which ends at the limits of `budget` on time and nodes.
    pub fn start<'s>(&'s mut self, shape: Shape, budget: &Budget<'s>) -> Search<'s> {
        self.table.grow_older();
        Search::new(self, shape, budget, false)
    }

    /// Runs `lead` on this thread, and `help` on each of the others until `lead` ends. They ask the
    /// same, and share the work through the table. Gives the result of `lead`, and all the nodes.
    ///
    /// A search with a limit on nodes has one thread, so that it can be repeated.
    pub fn together<T>(
        &mut self,
        shape: Shape,
        budget: &Budget<'_>,
        threads: usize,
        help: impl Fn(&mut Search<'_>) + Sync,
        lead: impl FnOnce(&mut Search<'_>) -> T,
    ) -> (T, u64) {
        if threads < 2 || budget.nodes().is_some() {
            let search = &mut self.start(shape, budget);
            return (lead(search), search.nodes());
        }
        self.table.grow_older();
        let done = AtomicBool::new(false);
        let search = &mut Search::new(self, shape, budget, true);
        let help = || {
            let budget = Budget::new().with_host(&done);
            let search = &mut Search::new(self, shape, &budget, true);
            help(search);
            search.nodes()
        };
        thread::scope(|scope| {
            // Where the system grants fewer threads than were asked for, the rest do the work.
            let helpers: Vec<_> = (1..threads.min(MAX_THREADS))
                .map_while(|_| thread::Builder::new().spawn_scoped(scope, help).ok())
                .collect();
            let result = lead(search);
            done.store(true, Relaxed);
            let nodes = helpers.into_iter().map(|helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            (result, search.nodes() + nodes.sum::<u64>())
        })
    }
}
