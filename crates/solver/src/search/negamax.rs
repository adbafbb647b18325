//! The recursive search.
//!
//! It only ever asks one question: is the score at least `beta`? The value that it returns is a
//! lower bound if that is so and an upper bound if not, and may say more than was asked.

use std::sync::atomic::Ordering::Relaxed;

use connect4_rules::bitboard::{Geometry, Word};
use connect4_rules::pairing_bounds::{CellPairing, follower_score};
use connect4_rules::{Bounds, Node};

use super::last_moves;
use super::proof::{COSTLY, Proof, Recorder};
use super::team::{Claims, Teamwork};
use crate::children::{Children, columns_of};
use crate::lanes::{ByColumn, Lanes, Units};
use crate::order::Orderer;
use crate::table::{Slot, Table, fingerprint};

/// Nodes with a horizon up to this use the thread's small table, which stays in the cache. Their
/// subtrees cost less than a trip to main memory would save.
const SMALL_TABLE_HORIZON: i32 = 20;
/// Mirror images share a table entry up to this many discs. Later, a search rarely meets both.
const MIRROR_DISCS: i32 = 12;
/// Threads share out the children of nodes with at least this horizon.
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

/// A node whose score reached `beta`, and the nodes that it took to show it.
#[cfg(feature = "training")]
#[derive(Clone, Copy)]
pub struct Cut<W> {
    pub node: Node<W>,
    pub beta: i32,
    pub cost: u64,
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
    pub team: Teamwork<'a, G::Word>,
    pub nodes: u64,
    pub next_poll: u64,
    /// Given the nodes so far, says at which count to ask again, or `None` to stop.
    pub poll: &'a mut dyn FnMut(u64) -> Option<u64>,
    pub recorder: Option<&'a Recorder>,
    /// Once set, returned values mean nothing and nothing is stored.
    pub stopped: bool,
    #[cfg(feature = "training")]
    pub cuts: Option<&'a mut Vec<Cut<G::Word>>>,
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
            let pairing = CellPairing::new(
                geometry,
                node.mover,
                node.occupied,
                node.opponent_threats,
                node.empty & 1 == 1,
            );
            if !pairing.hopes.any() {
                let upper = -follower_score(
                    geometry,
                    node.opponent(),
                    node.opponent_threats,
                    pairing.claimed,
                );
                if upper < beta {
                    return sign * upper;
                }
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
        if self.nodes >= self.next_poll && self.must_stop() {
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
            if let Some(cuts) = self.cuts.as_mut().filter(|_| value >= beta && cost > 1) {
                cuts.push(Cut { node: *node, beta, cost });
            }
        }
        value
    }

    #[cfg_attr(optimized, inline(always))]
    fn best_child<C: Cpu<G::Word>>(&mut self, node: &Node<G::Word>, beta: i32) -> i32 {
        let geometry = self.geometry;
        let depth = node.empty as usize;
        let horizon = node.horizon(beta);
        let table = self.table(horizon - 1);
        let children = &mut self.stack[depth];
        let safe = match children.survey::<G, C::Lanes>(geometry, self.columns, node, beta) {
            Ok(safe) => safe,
            Err(value) => return value,
        };
        let forcing = children.forcing;

        // Ordering the moves takes about as long as the shared table's answers take to arrive.
        // The small table answers at once, and often leaves nothing to order.
        let stored = safe & !forcing;
        let orders_first = horizon - 1 > SMALL_TABLE_HORIZON;
        if orders_first {
            for column in columns_of(stored) {
                child_slot(geometry, table, node, children.cell.get(column)).prefetch();
            }
            self.orderer.rate::<G, C::Lanes, C::Units>(geometry, node, beta, children, safe);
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
            self.orderer.rate::<G, C::Lanes, C::Units>(geometry, node, beta, children, waiting);
        }

        if let Some(claims) = self.team.claims.filter(|_| horizon >= TEAM_HORIZON) {
            return self.share_children::<C>(claims, node, beta, waiting, best);
        }
        let mut failed = 0;
        while waiting != 0 {
            let column = self.stack[depth].most_promising(geometry, waiting);
            let child = self.stack[depth].node(node, column);
            let value = -if forcing >> column & 1 == 1 {
                self.follow::<C>(child, 1 - beta)
            } else {
                C::branch(self, &child, 1 - beta)
            };
            if self.stopped {
                return 0;
            }
            if value >= beta {
                self.orderer.reward(node, &self.stack[depth], column, failed);
                return value;
            }
            best = best.max(value);
            waiting ^= 1 << column;
            failed |= 1 << column;
        }
        best
    }

    /// The loop over a node's `waiting` children, for a thread that is not alone.
    #[cfg_attr(optimized, inline(always))]
    fn share_children<C: Cpu<G::Word>>(
        &mut self,
        claims: &Claims,
        node: &Node<G::Word>,
        beta: i32,
        mut waiting: u32,
        mut best: i32,
    ) -> i32 {
        let depth = node.empty as usize;
        let slot = self.own_slot(node, beta);
        let level = self.team.path.len();
        self.team.path.push((slot, beta));
        let mut failed = 0;
        while waiting != 0 && best < beta {
            let children = &self.stack[depth];
            let mark = |column: usize| fingerprint(node.child_key(children.cell.get(column)));
            let claimed = columns_of(waiting)
                .filter(|&column| claims.slot(mark(column)).load(Relaxed) == mark(column));
            let claimed = claimed.fold(0, |set, column| set | 1 << column);
            // One child may be all that it takes, so threads join in the first, and then spread out.
            let wanted = if failed == 0 { claimed } else { waiting & !claimed };
            let column =
                children.most_promising(self.geometry, if wanted == 0 { waiting } else { wanted });
            let (child, mark) = (children.node(node, column), mark(column));
            claims.slot(mark).store(mark, Relaxed);
            let value = -C::follow(self, child, 1 - beta);
            claims.slot(mark).store(0, Relaxed);
            if self.stopped {
                break;
            }
            if value >= beta {
                self.orderer.reward(node, &self.stack[depth], column, failed);
            } else if self.team.is_overtaken() {
                self.stopped = true;
                break;
            }
            best = best.max(value);
            waiting ^= 1 << column;
            failed |= 1 << column;
        }
        self.team.path.pop();
        match self.team.overtaken.take_if(|&mut (answered, _)| answered == level) {
            Some((_, value)) => {
                self.stopped = false;
                value
            }
            None => best,
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn table(&self, horizon: i32) -> Table<'a> {
        self.tables[usize::from(horizon > SMALL_TABLE_HORIZON)]
    }

    #[cfg_attr(optimized, inline(always))]
    fn own_slot(&self, node: &Node<G::Word>, beta: i32) -> Slot<'a, G::Word> {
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
        match (self.poll)(self.nodes) {
            Some(next) => self.next_poll = next,
            None => self.stopped = true,
        }
        self.stopped
    }
}

#[cfg_attr(optimized, inline(always))]
fn child_slot<'a, G: Geometry>(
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
