//! The recursive search.
//!
//! It only ever asks one question: is the score at least `beta`? The value that it returns is a
//! lower bound if that is so and an upper bound if not, and may say more than was asked.

use connect4_machine::Claims;
use connect4_rules::bitboard::{Geometry, Word};
use connect4_rules::pairing_bounds::upper_bound;
use connect4_rules::{Bounds, Node};

use super::deliberation::Path;
use super::proof::{COSTLY, Proof, Recorder};
use super::{familiarity, last_moves};
use crate::children::{Children, columns_of};
use crate::guide::Guide;
use crate::guide::forecast::{Forecast, stake_after};
use crate::guide::rehearsal;
use crate::lanes::{ByColumn, Lanes, MoveCells, Units};
use crate::order::Orderer;
use crate::table::{Slot, Table};

/// Nodes with a horizon up to this use the thread's small table, which stays in the cache. Their
/// subtrees cost less than a trip to main memory would save.
pub const SMALL_TABLE_HORIZON: i32 = 20;
/// Mirror images share a table entry up to this many discs. Later, a search rarely meets both.
const MIRROR_DISCS: i32 = 12;
/// Threads share out the children of nodes with this cost, or without a guide with this horizon.
const TEAM_COST: f32 = 6.0;
const TEAM_HORIZON: i32 = SMALL_TABLE_HORIZON + 2;

/// The vector types of one instruction set, and the search compiled for it.
pub trait Cpu<W: Word>: Sized {
    type Lanes: Lanes<Word = W>;
    type Units: Units;

    /// [`Search::follow`], compiled for this instruction set.
    fn follow<G: Geometry<Word = W>>(search: &mut Search<'_, G>, node: Node<W>, beta: i32) -> i32;
    /// [`Search::branch`], compiled for this instruction set.
    fn branch<G: Geometry<Word = W>>(search: &mut Search<'_, G>, node: &Node<W>, beta: i32) -> i32;
}

/// A node that a search has finished, for a trainer to learn from.
#[cfg(feature = "training")]
#[derive(Clone, Copy)]
pub struct Finished<W> {
    pub node: Node<W>,
    pub beta: i32,
    pub reaches: bool,
    /// The nodes that it took.
    pub cost: u64,
    /// The column that decided it, and those that were tried before.
    pub tried: Option<(usize, u32)>,
}

/// Says when a search must end.
pub struct Clock<'a> {
    pub next_poll: u64,
    /// Given the nodes so far, says at which count to ask again, or `None` to stop.
    pub poll: &'a mut dyn FnMut(u64) -> Option<u64>,
}

impl Clock<'_> {
    pub(super) fn must_stop(&mut self, nodes: u64) -> bool {
        nodes >= self.next_poll && (self.poll)(nodes).map(|next| self.next_poll = next).is_none()
    }
}

/// One thread's view of everything that a search touches.
pub struct Search<'a, G: Geometry> {
    pub geometry: G,
    pub columns: &'a ByColumn<G::Word>,
    /// Indexed by the number of empty cells.
    pub stack: &'a mut [Children<G::Word>],
    pub orderer: &'a mut Orderer,
    /// The small table, then the shared one.
    pub tables: [Table<'a>; 2],
    pub guide: Option<&'a Guide>,
    /// The log of the nodes that the next node is expected to take.
    pub stake: f32,
    pub path: Path<G::Word>,
    /// `None` for a thread that is alone.
    pub claims: Option<&'a Claims>,
    pub nodes: u64,
    pub clock: Clock<'a>,
    pub recorder: Option<&'a Recorder>,
    /// Once set, returned values mean nothing and nothing is stored.
    pub stopped: bool,
    #[cfg(feature = "training")]
    pub finished: Option<&'a mut Vec<Finished<G::Word>>>,
}

impl<'a, G: Geometry> Search<'a, G> {
    /// Searches any node. Forced moves are followed in a loop, and never enter a table.
    #[cfg_attr(optimized, inline(always))]
    pub fn follow<C: Cpu<G::Word>>(&mut self, mut node: Node<G::Word>, mut beta: i32) -> i32 {
        let geometry = self.geometry;
        let mut sign = 1;
        loop {
            if let Some(value) = node.range().deciding(beta) {
                return sign * value;
            }
            if node.safe.without_lowest().any() {
                break;
            }
            node = node.play(geometry, node.safe);
            (beta, sign) = (1 - beta, -sign);
            if !node.safe.any() {
                return sign * node.score_without_safe_move();
            }
            if let Some(upper) = upper_bound(geometry, &node).filter(|&upper| upper < beta) {
                return sign * upper;
            }
        }
        if last_moves::asks_for_win_in_two(&node, beta) {
            let winner = last_moves::win_in_two::<G, C::Lanes>(geometry, self.columns, &node);
            return sign * (node.range().upper - i32::from(winner.is_none()));
        }
        sign * match self.own_slot(&node, beta).bounds().deciding(beta) {
            Some(value) => value,
            None => C::branch(self, &node, beta),
        }
    }

    /// Searches a node with a choice of moves, which neither its range nor the table decides.
    #[cfg_attr(optimized, inline(always))]
    pub fn branch<C: Cpu<G::Word>>(&mut self, node: &Node<G::Word>, beta: i32) -> i32 {
        let nodes_before = self.nodes;
        self.nodes += 1;
        if self.nodes >= self.clock.next_poll && self.must_stop() {
            return 0;
        }
        let value = if last_moves::asks_for_escape(node, beta) {
            last_moves::escape::<G, C::Lanes>(self.geometry, self.columns, node)
        } else {
            self.best_child::<C>(node, beta)
        };
        if !self.stopped {
            let cost = self.nodes - nodes_before;
            let bounds = Bounds::from_search(value, beta);
            self.own_slot(node, beta).store(bounds, cost);
            if cost >= COSTLY {
                self.record(node, bounds, cost);
            }
            #[cfg(feature = "training")]
            if let Some(finished) = self.finished.as_mut().filter(|_| cost > 1) {
                let (reaches, tried) =
                    (value >= beta, self.stack[node.empty as usize].tried.take());
                finished.push(Finished { node: *node, beta, reaches, cost, tried });
            }
        }
        value
    }

    #[cfg_attr(optimized, inline(always))]
    fn best_child<C: Cpu<G::Word>>(&mut self, node: &Node<G::Word>, beta: i32) -> i32 {
        let geometry = self.geometry;
        let depth = node.empty as usize;
        let horizon = node.horizon(beta);
        let [table, reply_table] = [self.table(horizon - 1), self.table(horizon - 2)];
        let children = &mut self.stack[depth];
        #[cfg(feature = "training")]
        {
            children.tried = None;
        }
        let guide = self.guide.filter(|_| Guide::is_worth_asking(self.stake, horizon));
        // The guide knows a move by its column.
        let moves = MoveCells::<C::Lanes>::new(geometry, self.columns, node.safe, guide.is_none());
        let safe = match children.survey(geometry, moves, node, beta) {
            Ok(safe) => safe,
            Err(value) => return value,
        };
        let forcing = children.forcing;

        // Ordering the moves takes about as long as the shared table's answers take to arrive.
        // The small table answers at once, and often leaves nothing to order. The guide takes too
        // long to be asked in vain.
        let stored = safe & !forcing;
        let is_far = horizon - 1 > SMALL_TABLE_HORIZON;
        let orders_first = is_far && guide.is_none();
        if is_far {
            for column in columns_of(stored) {
                child_slot(geometry, table, node, children.cell.get(column)).prefetch();
            }
        }
        if orders_first {
            self.orderer.rate::<G, C::Lanes, C::Units>(geometry, node, beta, children, safe, false);
        }
        let (mut best, mut waiting) = (node.range().lower, safe);
        for column in columns_of(stored) {
            let known = -child_slot(geometry, table, node, children.cell.get(column)).bounds();
            if known.lower >= beta {
                return known.lower;
            }
            let refuted = known.upper < beta;
            best = best.max(std::hint::select_unpredictable(refuted, known.upper, best));
            waiting ^= u32::from(refuted) << column;
        }
        if !orders_first && waiting.count_ones() > 1 {
            self.orderer.rate::<G, C::Lanes, C::Units>(
                geometry,
                node,
                beta,
                children,
                waiting,
                guide.is_some(),
            );
        }
        let mut forecast = Forecast::default();
        if let Some(guide) = guide.filter(|_| waiting != 0) {
            forecast = guide.rate(node, beta, children, waiting);
            if waiting.count_ones() > 1 && familiarity::is_worth_rating(forecast) {
                familiarity::rate(geometry, reply_table, node, beta, children, waiting);
            }
        }

        let is_for_a_team = || match self.guide {
            Some(_) => forecast.cost > TEAM_COST,
            None => horizon >= TEAM_HORIZON,
        };
        if forecast.cost > rehearsal::LEAST_COST || self.claims.is_some() && is_for_a_team() {
            return self.deliberate::<C>(node, beta, forecast, waiting, best);
        }
        let (mut failed, mut stake) = (0, forecast.of_child());
        while waiting != 0 {
            let column = self.stack[depth].most_promising(geometry, waiting);
            let child = self.stack[depth].node(node, column);
            let nodes_before = self.nodes;
            self.stake = stake;
            let value = -if forcing >> column & 1 == 1 {
                self.follow::<C>(child, 1 - beta)
            } else {
                C::branch(self, &child, 1 - beta)
            };
            if self.stopped {
                return 0;
            }
            if value >= beta {
                self.reward(node, column, failed);
                return value;
            }
            best = best.max(value);
            waiting ^= 1 << column;
            failed |= 1 << column;
            stake = stake.max(stake_after(self.nodes - nodes_before));
        }
        best
    }

    /// Notes that `column` decided the node after the columns of `failed` had not.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn reward(&mut self, node: &Node<G::Word>, column: usize, failed: u32) {
        let children = &mut self.stack[node.empty as usize];
        self.orderer.reward(node, children, column, failed);
        #[cfg(feature = "training")]
        {
            let column_of = |lane| children.cell.get(lane).first_index() / self.geometry.stride();
            let failed = columns_of(failed).map(|lane| 1 << column_of(lane)).sum();
            children.tried = Some((column_of(column) as usize, failed));
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn table(&self, horizon: i32) -> Table<'a> {
        self.tables[usize::from(horizon > SMALL_TABLE_HORIZON)]
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn own_slot(&self, node: &Node<G::Word>, beta: i32) -> Slot<'a, G::Word> {
        self.table(node.horizon(beta))
            .slot(self.geometry, canonical(self.geometry, node.key(), node.empty))
    }

    #[cold]
    fn record(&self, node: &Node<G::Word>, bounds: Bounds, cost: u64) {
        if let Some(record) = self.recorder {
            record(Proof::new(self.geometry, node, bounds, cost));
        }
    }

    #[cold]
    fn must_stop(&mut self) -> bool {
        self.stopped = self.clock.must_stop(self.nodes);
        self.reconsider();
        self.stopped
    }
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn child_slot<'a, G: Geometry>(
    geometry: G,
    table: Table<'a>,
    node: &Node<G::Word>,
    cell: G::Word,
) -> Slot<'a, G::Word> {
    table.slot(geometry, canonical(geometry, node.child_key(cell), node.empty - 1))
}

#[cfg_attr(optimized, inline(always))]
pub fn canonical<G: Geometry>(geometry: G, key: G::Word, empty: i32) -> G::Word {
    if geometry.cells() as i32 - empty <= MIRROR_DISCS {
        key.min(geometry.mirror(key))
    } else {
        key
    }
}
