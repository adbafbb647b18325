//! What a budget is good for. These are rough rates, which only steer the work.

use std::time::Duration;

use connect4_rules::{Budget, Game, Rules};

const NANOSECONDS_PER_NODE: u64 = 600;

/// About how long a search within `budget` takes, if it has a limit on time or nodes.
pub fn effort(budget: &Budget<'_>) -> Option<Duration> {
    let of_nodes = |nodes: u64| Duration::from_nanos(nodes.saturating_mul(NANOSECONDS_PER_NODE));
    budget.time().into_iter().chain(budget.nodes().map(of_nodes)).min()
}

/// A table that is no larger than the search can fill, since clearing it takes time too.
pub fn table_bytes(budget: &Budget<'_>) -> usize {
    let microseconds = effort(budget).unwrap_or(Duration::MAX).as_micros();
    (microseconds * 160).clamp(192 << 10, 32 << 20) as usize
}

/// Whether the solver has a fair chance to tell who wins `game` in `time`.
pub fn is_within_reach(game: &Game, time: Duration) -> bool {
    let (rules, doublings) = (game.rules(), time.as_millis().max(1).ilog2() as usize);
    // The standard board has its book.
    rules == Rules::STANDARD || rules.cells() - game.ply() <= 30 + 2 * doublings
}
