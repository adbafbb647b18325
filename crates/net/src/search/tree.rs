//! Principal variation search, in which the net's ranks order the moves and shorten doubtful lines.
//!
//! Forced moves cost no depth. A value beyond [`PROVED`] is a proof, whatever was cut short: the
//! search never skips a move while all that it has tried lose.

use std::time::Duration;

use connect4_machine::Claims;
use connect4_rules::bitboard::{Geometry, Word};
use connect4_rules::pairing_bounds::upper_bound;
use connect4_rules::{Budget, Host, Node, derive_seed};

use super::order::{Doubts, Order, ordered};
use super::searcher::Searcher;
use super::table::{self, Entry, Table};
use crate::forward::{LOGIT, SUREST};
use crate::inputs::{Query, each};
use crate::lane::{FEW, MANY};
use crate::shape::Shape;

/// A won position is worth this and the least score that it has.
pub const PROVED: i32 = 2 * SUREST;
pub const INFINITE: i32 = PROVED + 100;
/// Depth is counted in parts of a ply.
pub const PLY: i32 = 4;
pub const MAX_DEPTH: i32 = u8::MAX as i32 / PLY * PLY;
/// A doubt of this much is a move that is e times less likely to be best.
const DOUBT: i32 = 16;
const POLL_NODES: u64 = 256;
/// Threads share out the moves of nodes with at least this depth.
const TEAM_DEPTH: i32 = 3 * PLY;

/// One thread's search.
pub struct Search<'s> {
    searcher: &'s Searcher<'s>,
    pub(super) table: &'s Table,
    pub(super) shape: Shape,
    /// The cells of each column.
    columns: [u128; MANY],
    salt: u64,
    /// `None` for a thread that is alone.
    claims: Option<&'s Claims>,
    host: &'s dyn Host,
    deadline: Option<Duration>,
    node_limit: u64,
    next_poll: u64,
    pub(super) nodes: u64,
    pub(super) stopped: bool,
    /// The best column so far of the root's current search, with its value.
    pub(super) root_best: Option<(usize, i32)>,
}

impl<'s> Search<'s> {
    pub(super) fn new(
        searcher: &'s Searcher<'s>,
        shape: Shape,
        budget: &Budget<'s>,
        claims: Option<&'s Claims>,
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

            claims,
            host,
            deadline: budget.time().map(|time| host.now().saturating_add(time)),
            node_limit: budget.nodes().unwrap_or(u64::MAX),
            next_poll: 0,
            nodes: 0,
            stopped: false,
            root_best: None,
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn hash(&self, position: &Node<u128>) -> u64 {
        table::hash(position.key(), self.salt)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn entry(&mut self, position: &Node<u128>, hash: u64, moves: u128) -> Entry {
        if let Some(entry) = self.table.get(hash) {
            return entry;
        }
        let (value, doubts, best) = self.judge(position, moves);
        // Two draws make small errors common and large ones rare.
        let error = (i32::from((hash >> 8) as u8) - i32::from((hash >> 16) as u8))
            * self.searcher.blur
            / 256;
        let guess = (value + error).clamp(-SUREST, SUREST);
        let (guess, doubts, best) = (guess as i16, doubts.as_chunks().0[0], best as u8);
        let entry = Entry { guess, doubts, best, ..Entry::default() };
        self.table.put(hash, entry);
        entry
    }

    #[cfg_attr(optimized, inline(always))]
    fn judge(&self, position: &Node<u128>, moves: u128) -> (i32, Doubts, usize) {
        let side = self.searcher.weights.side(position.empty);
        let judgement = (self.searcher.kernel)(side, &self.shape, &Query::to_play(position));
        let mut top = i32::MIN;
        for column in each(self.shape.columns_of(moves)) {
            top = top.max(judgement.ranks[column] << MANY.ilog2() | column as i32);
        }
        let mut doubts = [0; _];
        for (doubt, rank) in doubts.iter_mut().zip(judgement.ranks) {
            *doubt = (((top >> MANY.ilog2()) - rank) / (LOGIT / DOUBT)).clamp(0, 255) as u8;
        }
        (judgement.value, doubts, top as usize % MANY)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn ordered(
        &self,
        position: &Node<u128>,
        entry: &Entry,
        moves: u128,
    ) -> (Doubts, Order) {
        let mut doubts = [0; _];
        doubts[..FEW].copy_from_slice(&entry.doubts);
        // An entry has no room for more, and such boards are too rare to make all entries larger.
        if self.shape.columns() as usize > FEW {
            doubts = self.judge(position, moves).1;
        }
        (doubts, ordered(&doubts, entry.best, self.shape.columns_of(moves)))
    }

    #[cold]
    fn poll(&mut self) {
        self.next_poll = self.node_limit.min(self.nodes + POLL_NODES);
        self.stopped |= self.nodes >= self.node_limit
            || self.host.should_stop()
            || self.deadline.is_some_and(|deadline| self.host.now() >= deadline);
    }

    /// The mover has no win in one, since the move before was safe.
    pub(super) fn search(
        &mut self,
        position: &Node<u128>,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let moves = position.safe;
        if moves == 0 && position.empty > 0 {
            return -PROVED - position.empty / 2;
        }
        if position.empty <= 2 {
            return 0;
        }
        if moves.without_lowest() == 0 {
            return -self.search(&position.play(self.shape, moves), depth, -beta, -alpha);
        }
        let ceiling = self.ceiling(position);
        if ceiling <= alpha || ceiling < 0 {
            return ceiling;
        }
        let beta = beta.min(ceiling);

        if depth > 0 && self.nodes >= self.next_poll {
            self.poll();
        }
        if self.stopped {
            return 0;
        }
        self.nodes += 1;
        let hash = self.hash(position);
        let mut entry = self.entry(position, hash, moves);
        let (stored, is_scout) = (i32::from(entry.value), beta - alpha == 1);
        let Entry { is_floor, is_cap, .. } = entry;
        if is_floor && stored >= PROVED || is_cap && stored <= -PROVED {
            return stored;
        }
        if i32::from(entry.depth) >= depth
            && (is_floor && stored >= beta || is_cap && stored <= alpha || is_floor && is_cap)
        {
            return stored.min(ceiling);
        }
        let mut guess = i32::from(entry.guess);
        if is_floor && stored > guess || is_cap && stored < guess {
            guess = stored;
        }
        if depth <= 0 || is_scout && guess - safe_lead(depth) >= beta {
            return guess.min(ceiling);
        }
        let value = self.branch::<false>(position, moves, &mut entry, depth, alpha, beta);
        if !self.stopped {
            self.table.put(hash, entry);
        }
        value.min(ceiling)
    }

    /// The most that the mover can get, as far as a pairing of the empty cells tells.
    #[cfg_attr(optimized, inline(always))]
    fn ceiling(&self, position: &Node<u128>) -> i32 {
        match upper_bound(self.shape, position) {
            None => INFINITE,
            Some(0) => 0,
            Some(loss) => loss - PROVED,
        }
    }

    /// Tries the moves, and notes the result in `entry`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn branch<const ROOT: bool>(
        &mut self,
        position: &Node<u128>,
        moves: u128,
        entry: &mut Entry,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> i32 {
        let (mut best, least) = (-INFINITE, alpha);
        let salt = self.salt;
        let hash = |cell: u128| table::hash(position.child_key(cell), salt);
        moves.singles().for_each(|cell| self.table.prefetch(hash(cell)));
        let (next, (doubts, mut order)) = (depth - PLY, self.ordered(position, entry, moves));
        let claims = self.claims.filter(|_| depth >= TEAM_DEPTH);
        let (mut tried, count, mut is_cut) = (0, order.len(), false);
        while let Some(&column) = order.get(tried).filter(|_| !is_cut) {
            tried += 1;
            let cut = reduction(doubts[usize::from(column)], depth, alpha - i32::from(entry.guess));
            if !ROOT && best > -PROVED && cut > depth + PLY {
                continue;
            }
            let cell = moves & self.columns[usize::from(column) % MANY];
            // A later move that another thread is in waits, and is then usually found in the table.
            let claims = claims.filter(|_| (2..=count).contains(&tried));
            if claims.is_some_and(|claims| claims.is_claimed(hash(cell))) {
                order.push(column);
                continue;
            }
            claims.inspect(|claims| claims.claim(hash(cell)));
            let child = position.play(self.shape, cell);
            let mut value = alpha + 1;
            if tried > 1 && next > 0 {
                value = -self.search(&child, next - cut, -alpha - 1, -alpha);
                if value > alpha && beta - alpha > 1 {
                    value = -self.search(&child, next, -alpha - 1, -alpha);
                }
            }
            claims.inspect(|claims| claims.release(hash(cell)));
            if value > alpha {
                value = -self.search(&child, next, -beta, -alpha);
            }
            if self.stopped {
                return 0;
            }
            best = best.max(value);
            if value > alpha {
                (alpha, entry.best) = (value, column);
                if ROOT {
                    self.root_best = Some((column.into(), value));
                }
                is_cut = value >= beta || value >= PROVED && !ROOT;
            }
        }
        (entry.value, entry.depth) = (best as i16, depth as u8);
        (entry.is_floor, entry.is_cap) = (best > least, !is_cut);
        best
    }
}

/// A guess that is this far above what is needed is believed without a search.
#[cfg_attr(optimized, inline(always))]
fn safe_lead(depth: i32) -> i32 {
    176 + 96 * depth / PLY
}

/// How much shallower a later move is searched. That grows with the net's doubt of the move, and
/// with how far the position's guess is `behind` what is needed. The factors were tuned by games.
#[cfg_attr(optimized, inline(always))]
fn reduction(doubt: u8, depth: i32, behind: i32) -> i32 {
    let for_doubt = i32::from(doubt) * (80 + depth / 2) / DOUBT;
    let for_guess = 40 * behind.clamp(-3 * LOGIT, 3 * LOGIT) / LOGIT;
    ((for_doubt + for_guess + 32) / 16).max(0)
}
