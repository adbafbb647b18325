use std::time::Duration;

use connect4_rules::{Bounds, Budget, Host, Progress};

/// Holds one call of the solver, however many searches it takes, to its [`Budget`].
pub struct Meter<'h> {
    host: &'h dyn Host,
    deadline: Option<Duration>,
    node_limit: u64,
    nodes: u64,
    stopped: bool,
}

impl<'h> Meter<'h> {
    pub fn new(budget: &Budget<'h>) -> Self {
        let host = budget.host();
        Self {
            host,
            deadline: budget.time().map(|time| host.now().saturating_add(time)),
            node_limit: budget.nodes().unwrap_or(u64::MAX),
            nodes: 0,
            stopped: false,
        }
    }

    pub fn nodes_left(&self) -> u64 {
        self.node_limit.saturating_sub(self.nodes)
    }

    pub fn spend(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// Whether a check has found the budget spent.
    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    /// Tells the host of a search that is `pending` nodes past what is spent; true if it must stop.
    pub fn check(&mut self, pending: u64, bounds: Bounds) -> bool {
        self.host.report(&Progress::new(self.nodes + pending, bounds.scores()));
        self.stopped |= pending >= self.nodes_left()
            || self.host.should_stop()
            || self.deadline.is_some_and(|deadline| self.host.now() >= deadline);
        self.stopped
    }
}
