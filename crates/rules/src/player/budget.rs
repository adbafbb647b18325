use core::fmt;
use core::time::Duration;

use super::ClockReading;
use super::host::{Host, Patient};
use crate::Game;

/// What one search may spend, and the [`Host`] that it answers to.
///
/// A searching player has limits of its own. A budget that sets any limit the player can count
/// replaces them, and the search ends at the first limit that it reaches.
///
/// ```
/// use connect4_engine::Budget;
/// use std::{sync::atomic::AtomicBool, time::Duration};
///
/// let stop = AtomicBool::new(false);
/// let budget = Budget::new().with_time(Duration::from_millis(200)).with_host(&stop);
/// assert_eq!(budget.nodes(), None);
/// ```
#[derive(Clone, Copy)]
pub struct Budget<'h> {
    time: Option<Duration>,
    nodes: Option<u64>,
    depth: Option<u32>,
    clock: Option<ClockReading>,
    host: &'h dyn Host,
}

impl<'h> Budget<'h> {
    /// No limits, the system clock and no stop signal.
    pub const fn new() -> Self {
        Self { time: None, nodes: None, depth: None, clock: None, host: &Patient }
    }

    /// Limits the time.
    #[must_use]
    pub const fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Limits the positions searched; for MCTS, the simulations.
    #[must_use]
    pub const fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Limits the depth in plies, for searches that have one.
    #[must_use]
    pub const fn with_depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Tells the player how the game's clocks stand. It keeps its own limits, unless the clock
    /// leaves it less time.
    #[must_use]
    pub const fn with_clock(self, clock: ClockReading) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// Takes the clock and the stop signal from `host`.
    #[must_use]
    pub const fn with_host(self, host: &dyn Host) -> Budget<'_> {
        Budget { time: self.time, nodes: self.nodes, depth: self.depth, clock: self.clock, host }
    }

    /// The same limits, with the time cut to the clock's share for the move in `game`. A player
    /// applies this after its own limits, which a clock never raises.
    #[must_use]
    pub fn within_clock(self, game: &Game) -> Self {
        let share = self.clock.map(|clock| clock.share(game));
        Self { time: self.time.into_iter().chain(share).min(), ..self }
    }

    /// The limit on time.
    pub const fn time(&self) -> Option<Duration> {
        self.time
    }

    /// The limit on positions or simulations.
    pub const fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The limit on depth.
    pub const fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// How the game's clocks stand, if it has any.
    pub const fn clock(&self) -> Option<ClockReading> {
        self.clock
    }

    /// The owner of the clock and the stop signal.
    pub const fn host(&self) -> &'h dyn Host {
        self.host
    }
}

impl Default for Budget<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time", &self.time)
            .field("nodes", &self.nodes)
            .field("depth", &self.depth)
            .field("clock", &self.clock)
            .finish_non_exhaustive()
    }
}
