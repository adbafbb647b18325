//! What one move may spend, and how a clock is shared out.

use std::time::Duration;

use connect4_net::forward::LOGIT;
use connect4_net::search::Found;
use connect4_rules::{Budget, ClockReading, Game, Host};

/// With this many empty cells or fewer, the solver answers at once.
const SOLVED_CELLS: usize = 30;
/// The moves that are planned for beyond that, which also pay for delays around the search.
const SPARE_MOVES: u32 = 5;

pub(super) struct Allowance<'h> {
    host: &'h dyn Host,
    start: Duration,
    most: Option<Duration>,
    /// The clock's share for a move of the usual difficulty, unless a limit is shorter.
    share: Option<Duration>,
    nodes: Option<u64>,
    depth: Option<u32>,
    threads: usize,
    nodes_spent: u64,
    /// The best column so far, and the number of depths at which it has stayed so.
    favourite: (usize, u32),
}

impl<'h> Allowance<'h> {
    pub fn new(game: &Game, limits: &Budget<'h>, threads: usize) -> Self {
        let share = limits.clock().map(|clock| share(clock, game));
        let ceiling = limits
            .clock()
            .zip(share)
            .map(|(clock, share)| share.saturating_mul(3).min(clock.own() / 3));
        Self {
            host: limits.host(),
            start: limits.host().now(),
            most: limits.time().into_iter().chain(ceiling).min(),
            share: share.filter(|&share| limits.time().is_none_or(|time| share < time)),
            nodes: limits.nodes(),
            depth: limits.depth(),
            threads: if limits.nodes().is_some() { 1 } else { threads },
            nodes_spent: 0,
            favourite: (usize::MAX, 0),
        }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn spend(&mut self, nodes: u64) {
        self.nodes_spent += nodes;
    }

    pub fn nodes_spent(&self) -> u64 {
        self.nodes_spent
    }

    /// What the whole move is expected to take.
    pub fn usual(&self) -> Budget<'h> {
        self.budget(self.share.or(self.most), self.nodes)
    }

    /// What is left until `parts` in `whole` of the usual are spent.
    pub fn until(&self, parts: u32, whole: u32) -> Budget<'h> {
        let time = self.share.or(self.most).map(|time| time / whole * parts);
        self.left_of(time, self.nodes.map(|nodes| nodes / u64::from(whole) * u64::from(parts)))
    }

    pub fn rest(&self) -> Budget<'h> {
        self.left_of(self.most, self.nodes)
    }

    /// Whether to start another depth. On a clock, a move gets longer while the net keeps changing
    /// its mind, and less once the game looks decided.
    pub fn goes_on(&mut self, found: &Found) -> bool {
        let (column, depths) = self.favourite;
        self.favourite = (found.column(), if column == found.column() { depths + 1 } else { 0 });
        let tenths = match self.favourite.1 {
            _ if found.value.odds().abs() > 3 * LOGIT => 3,
            0..=1 => 14,
            2..=4 => 9,
            _ => 6,
        };
        self.depth.is_none_or(|depth| found.depth < depth)
            && self.share.is_none_or(|share| self.elapsed() < (share / 10).saturating_mul(tenths))
    }

    fn elapsed(&self) -> Duration {
        self.host.now().saturating_sub(self.start)
    }

    fn left_of(&self, time: Option<Duration>, nodes: Option<u64>) -> Budget<'h> {
        let time = time.map(|time| time.saturating_sub(self.elapsed()));
        self.budget(time, nodes.map(|nodes| nodes.saturating_sub(self.nodes_spent)))
    }

    fn budget(&self, time: Option<Duration>, nodes: Option<u64>) -> Budget<'h> {
        let budget = time.into_iter().fold(Budget::new().with_host(self.host), Budget::with_time);
        nodes.into_iter().fold(budget, Budget::with_nodes)
    }
}

/// The clock is spread over the moves that come before the solver takes over.
fn share(clock: ClockReading, game: &Game) -> Duration {
    let open_cells = (game.rules().cells() - game.ply()).saturating_sub(SOLVED_CELLS);
    clock.share_among(open_cells as u32 / 2 + SPARE_MOVES).min(clock.own() / 3)
}
