//! Sends visits down from a position, in batches that grow with the visits so far.
//!
//! A move's visits are counted apart from those of the position that it leads to. So a position that
//! another order of moves has reached costs nothing until the move has caught up with it. Proofs go
//! up the tree as they do in minimax, and a value that says won or lost is always one.

use std::time::Duration;

use connect4_rules::bitboard::{Geometry, Word};
use connect4_rules::pairing_bounds::upper_bound;
use connect4_rules::{Budget, Host, Node, derive_seed};

use super::entry::{Entry, NARROW, WIDE};
use super::searcher::Searcher;
use super::table::{self, Table};
use super::value::Opinion;
use crate::forward::Judgement;
use crate::inputs::{Query, each};
use crate::shape::Shape;

/// A batch is at most this share of the position's visits so far, and this many times their root.
const BATCH_SHARE: f32 = 0.5;
const BATCH_ROOTS: f32 = 8.0;
/// Threads tell each other of a batch of this size before they start on it.
const TEAM_BATCH: f32 = 12.0;
/// After a smaller batch, the position's value can wait for the last one.
const TELLING_BATCH: f32 = 8.0;
const POLL_STEPS: u32 = 512;

/// One thread's search.
pub struct Search<'s> {
    searcher: &'s Searcher<'s>,
    pub(super) table: &'s Table,
    pub(super) shape: Shape,
    /// The cells of each column.
    columns: [u128; WIDE],
    salt: u64,
    has_company: bool,
    host: &'s dyn Host,
    deadline: Option<Duration>,
    node_limit: u64,
    steps: u32,
    /// The positions that the net has judged.
    pub(super) nodes: u64,
    pub(super) stopped: bool,
}

impl<'s> Search<'s> {
    pub(super) fn new(
        searcher: &'s Searcher<'s>,
        shape: Shape,
        budget: &Budget<'s>,
        has_company: bool,
    ) -> Self {
        let host = budget.host();
        Self {
            searcher,
            table: &searcher.table,
            shape,
            columns: std::array::from_fn(|column| {
                if column < shape.columns() as usize { shape.cells_of(column) } else { 0 }
            }),
            salt: derive_seed(searcher.seed, u64::from(shape.columns() << 8 | shape.rows())),
            has_company,
            host,
            deadline: budget.time().map(|time| host.now().saturating_add(time)),
            node_limit: budget.nodes().unwrap_or(u64::MAX),
            steps: 0,
            nodes: 0,
            stopped: false,
        }
    }

    /// Whether the board's entries are those of [`NARROW`] moves.
    pub(super) fn is_narrow(&self) -> bool {
        self.shape.columns() as usize <= NARROW
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn hash(&self, key: u128) -> u64 {
        table::hash(key, self.salt)
    }

    #[cfg_attr(optimized, inline(always))]
    fn must_stop(&mut self) -> bool {
        if self.steps.is_multiple_of(POLL_STEPS) {
            self.stopped |= self.host.should_stop()
                || self.deadline.is_some_and(|deadline| self.host.now() >= deadline);
        }
        self.steps = self.steps.wrapping_add(1);
        self.stopped |= self.nodes >= self.node_limit;
        self.stopped
    }

    /// What the move into `column` is worth, once it has had so many `visits`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn follow<const MOVES: usize>(
        &mut self,
        position: &Node<u128>,
        column: usize,
        visits: f32,
    ) -> Opinion {
        let cell = self.approach::<MOVES>(position, column);
        self.visit::<MOVES>(&position.play(self.shape, cell), visits).reversed()
    }

    /// The cell of the move into `column`. The entry that it leads to is on its way into the cache.
    #[cfg_attr(optimized, inline(always))]
    fn approach<const MOVES: usize>(&self, position: &Node<u128>, column: usize) -> u128 {
        let cell = position.safe & self.columns[column];
        self.table.prefetch::<MOVES>(self.hash(position.child_key(cell)));
        cell
    }

    /// The mover has no win in one, since the move before was safe.
    fn visit<const MOVES: usize>(&mut self, position: &Node<u128>, visits: f32) -> Opinion {
        let moves = position.safe;
        if moves == 0 && position.empty > 0 {
            return Opinion::proved(-position.empty / 2);
        }
        if position.empty <= 2 {
            return Opinion::proved(0);
        }
        if moves.without_lowest() == 0 {
            return self.visit::<MOVES>(&position.play(self.shape, moves), visits).reversed();
        }
        let hash = self.hash(position.key());
        let mut entry = match self.table.get::<MOVES>(hash) {
            Some(entry) if entry.visits >= visits || entry.opinion.is_settled => {
                return entry.opinion;
            }
            Some(entry) => entry,
            None => match upper_bound(self.shape, position) {
                Some(loss @ ..0) => return Opinion::proved(loss),
                cap => Entry::new(
                    &self.judge(position, hash),
                    self.shape.columns_of(moves),
                    cap.is_some(),
                ),
            },
        };
        self.grow(position, hash, &mut entry, visits);
        entry.opinion
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn judge(&mut self, position: &Node<u128>, hash: u64) -> Judgement {
        self.nodes += 1;
        let side = self.searcher.weights.side(position.empty);
        let mut judgement = (self.searcher.kernel)(side, &self.shape, &Query::to_play(position));
        judgement.value += self.error(hash);
        judgement
    }

    /// By how much to misjudge the thing with this hash.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn error(&self, hash: u64) -> i32 {
        // Two draws make small errors common and large ones rare.
        let [_, first, second, ..] = hash.to_le_bytes().map(i32::from);
        (first - second) * self.searcher.blur / 256
    }

    /// Visits the position until `entry` has so many `visits`, and stores that.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn grow<const MOVES: usize>(
        &mut self,
        position: &Node<u128>,
        hash: u64,
        entry: &mut Entry<MOVES>,
        visits: f32,
    ) {
        if visits > entry.visits + 1.0 {
            for column in each(entry.likely_columns(visits)) {
                self.approach::<MOVES>(position, column);
            }
        }
        while entry.visits < visits && !entry.opinion.is_settled && !self.must_stop() {
            let column = entry.most_pressing();
            let next = &mut entry.moves[column];
            let most = (BATCH_SHARE * entry.visits).min(BATCH_ROOTS * entry.visits.sqrt());
            let batch = most.min(visits - entry.visits).min(next.visits() + 1.0);
            let batch = ((batch + 0.5) as i32).max(1) as f32;
            next.add_visits(batch);
            entry.visits += batch;
            // Other threads then take the batch for done, and so turn to other moves.
            let is_shared = self.has_company && batch >= TEAM_BATCH;
            if is_shared {
                self.table.put(hash, entry);
            }
            let opinion = self.follow::<MOVES>(position, column, entry.moves[column].visits());
            if is_shared {
                let fresh = self.table.get(hash).filter(|fresh| fresh.visits >= entry.visits);
                *entry = fresh.unwrap_or(*entry);
            }
            entry.moves[column].learn(opinion);
            if opinion.is_settled || entry.visits >= visits || self.stopped || batch > TELLING_BATCH
            {
                entry.conclude();
            }
        }
        self.table.put(hash, entry);
    }
}
