//! Principal variation search, in which the net's ranks order the moves and shorten doubtful lines.
//!
//! Forced moves cost no depth. A value beyond [`PROVED`] is a proof, whatever was cut short: the
//! search never skips a move while all that it has tried lose.

use std::time::Duration;

use connect4_rules::bitboard::{Geometry, Word};
use connect4_rules::pairing_bounds::{CellPairing, follower_score};
use connect4_rules::{Budget, Host, Node, Score, derive_seed};

use super::forward::{LOGIT, SUREST};
use super::inputs::each;
use super::order::ordered;
use super::shape::{COLUMNS, Shape, column_of, columns_of};
use super::table::{self, Bound, Entry, Table};
use super::vector::{Kernel, best_kernel};
use super::weights::Weights;

/// A won position is worth this and the least [`Score`] that it has.
pub const PROVED: i32 = 2 * SUREST;
const INFINITE: i32 = PROVED + 100;
/// Depth is counted in parts of a ply.
pub const PLY: i32 = 4;
pub const MAX_DEPTH: i32 = u8::MAX as i32 / PLY * PLY;
/// A doubt of this much is a move that is e times less likely to be best.
const DOUBT: i32 = 16;
const POLL_NODES: u64 = 256;

/// What lasts from one search to the next.
pub struct Searcher<'w> {
    weights: &'w Weights,
    kernel: Kernel,
    table: Table,
    seed: u64,
    blur: i32,
}

/// The best move of a search, with the last depth that it finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found {
    pub column: usize,
    pub value: i32,
    pub depth: i32,
}

impl Found {
    /// For a proved win or loss, the slowest that it can be.
    pub fn score(&self) -> Option<Score> {
        let margin = self.value.abs() - PROVED;
        (margin >= 0).then(|| Score::new((margin * self.value.signum()) as i16))
    }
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
        let host = budget.host();
        Search {
            weights: self.weights,
            kernel: self.kernel,
            table: &mut self.table,
            salt: derive_seed(self.seed, u64::from(shape.columns() << 8 | shape.rows())),
            blur: self.blur,
            shape,
            host,
            deadline: budget.time().map(|time| host.now().saturating_add(time)),
            node_limit: budget.nodes().unwrap_or(u64::MAX),
            next_poll: 0,
            nodes: 0,
            stopped: false,
            root_best: None,
        }
    }
}

pub struct Search<'s> {
    weights: &'s Weights,
    kernel: Kernel,
    table: &'s mut Table,
    salt: u64,
    blur: i32,
    shape: Shape,
    host: &'s dyn Host,
    deadline: Option<Duration>,
    node_limit: u64,
    next_poll: u64,
    nodes: u64,
    stopped: bool,
    /// The best column so far of the root's current search, with its value.
    root_best: Option<(usize, i32)>,
}

impl Search<'_> {
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Deepens until the budget ends, the result is proved, or `goes_on`, which is also told the
    /// nodes spent, declines. The mover must have a safe move, and no win in one.
    ///
    /// Only moves into `cells` are tried, so all others must be known to lose.
    pub fn deepen(
        &mut self,
        position: &Node<u128>,
        cells: u128,
        mut goes_on: impl FnMut(&Found, u64) -> bool,
    ) -> Found {
        let (safe, hash) = (position.safe, self.hash(position));
        let (moves, mut entry) = (safe & cells, self.entry(position, hash, safe));
        let column = ordered(&entry, moves)[0].into();
        let mut found = Found { column, value: entry.guess.into(), depth: 0 };
        while found.depth < MAX_DEPTH && found.value.abs() < PROVED {
            let depth = found.depth + PLY;
            self.root_best = None;
            self.branch::<true>(position, moves, &mut entry, depth, -INFINITE, INFINITE);
            if self.stopped {
                // A loss is only proved once every move has been tried.
                if let Some((column, value)) = self.root_best.filter(|best| best.1 > -PROVED) {
                    found = Found { column, value, ..found };
                }
                break;
            }
            // The moves left out may lose more slowly, which would make the score wrong.
            if moves != safe && i32::from(entry.value) <= -PROVED {
                entry.value = -(PROVED + 1) as i16;
            }
            self.table.put(hash, entry);
            found = Found { column: entry.best.into(), value: entry.value.into(), depth };
            if !goes_on(&found, self.nodes) {
                break;
            }
        }
        found
    }

    /// The value without a search, but for forced moves. The mover must have no win in one.
    pub fn guess(&mut self, position: &Node<u128>) -> i32 {
        self.search(position, 0, -INFINITE, INFINITE)
    }

    /// The value at one depth, unless the budget ends first. The mover must have no win in one.
    pub fn value(&mut self, position: &Node<u128>, depth: i32) -> Option<i32> {
        let value = self.search(position, depth, -INFINITE, INFINITE);
        (!self.stopped).then_some(value)
    }

    /// The safe moves' columns, the likeliest best first, as far as is known without a search.
    pub fn order(&mut self, position: &Node<u128>) -> impl Iterator<Item = usize> + use<> {
        let moves = position.safe;
        let entry = self.entry(position, self.hash(position), moves);
        ordered(&entry, moves).into_iter().map(usize::from)
    }

    /// The play that the table expects from `position`, whose mover must have no win in one.
    pub fn line(&self, mut position: Node<u128>) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let moves = position.safe;
            let cell = match moves.count() {
                0 => return None,
                1 => moves,
                _ => moves & COLUMNS[usize::from(self.table.get(self.hash(&position))?.best)],
            };
            position = position.play(self.shape, cell);
            (cell != 0).then(|| column_of(cell))
        })
    }

    #[cfg_attr(optimized, inline(always))]
    fn hash(&self, position: &Node<u128>) -> u64 {
        table::hash(position.key(), self.salt)
    }

    #[cfg_attr(optimized, inline(always))]
    fn entry(&mut self, position: &Node<u128>, hash: u64, moves: u128) -> Entry {
        if let Some(entry) = self.table.get(hash) {
            return entry;
        }
        let side = &self.weights.0[position.empty as usize % 2];
        let judgement = (self.kernel)(side, &self.shape, position.mover, position.occupied);
        let mut top = i32::MIN;
        for column in each(columns_of(moves)) {
            top = top.max(judgement.ranks[column] << 4 | column as i32);
        }
        let doubt = |rank: i32| (((top >> 4) - rank) / (LOGIT / DOUBT)).clamp(0, 255) as u8;
        // Two draws make small errors common and large ones rare.
        let error =
            (i32::from((hash >> 8) as u8) - i32::from((hash >> 16) as u8)) * self.blur / 256;
        let guess = (judgement.value + error).clamp(-SUREST, SUREST);
        let entry = Entry::unsearched(guess, judgement.ranks.map(doubt), top as usize & 15);
        self.table.put(hash, entry);
        entry
    }

    #[cold]
    fn poll(&mut self) {
        self.next_poll = self.node_limit.min(self.nodes + POLL_NODES);
        self.stopped |= self.nodes >= self.node_limit
            || self.host.should_stop()
            || self.deadline.is_some_and(|deadline| self.host.now() >= deadline);
    }

    /// The mover has no win in one, since the move before was safe.
    fn search(&mut self, position: &Node<u128>, depth: i32, alpha: i32, beta: i32) -> i32 {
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
        let is_floor = matches!(entry.bound, Bound::Lower | Bound::Exact);
        let is_cap = matches!(entry.bound, Bound::Upper | Bound::Exact);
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
        let &Node { mover, occupied, opponent_threats, empty, .. } = position;
        let pairing =
            CellPairing::new(self.shape, mover, occupied, opponent_threats, empty % 2 == 1);
        if pairing.hopes != 0 {
            return INFINITE;
        }
        match follower_score(self.shape, position.opponent(), opponent_threats, pairing.claimed) {
            0 => 0,
            score => -PROVED - score,
        }
    }

    /// Tries the moves, and notes the result in `entry`.
    #[cfg_attr(optimized, inline(always))]
    fn branch<const ROOT: bool>(
        &mut self,
        position: &Node<u128>,
        moves: u128,
        entry: &mut Entry,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> i32 {
        let (mut best, mut bound) = (-INFINITE, Bound::Upper);
        let (next, order) = (depth - PLY, ordered(entry, moves));
        for &column in &order {
            let cell = moves & COLUMNS[usize::from(column)];
            self.table.prefetch(table::hash(position.child_key(cell), self.salt));
        }
        for (tried, column) in order.into_iter().map(usize::from).enumerate() {
            let cut = reduction(entry.doubts[column], depth, alpha - i32::from(entry.guess));
            if !ROOT && best > -PROVED && cut > depth + PLY {
                break;
            }
            let child = position.play(self.shape, moves & COLUMNS[column]);
            let mut value = alpha + 1;
            if tried > 0 && next > 0 {
                value = -self.search(&child, next - cut, -alpha - 1, -alpha);
                if value > alpha && beta - alpha > 1 {
                    value = -self.search(&child, next, -alpha - 1, -alpha);
                }
            }
            if value > alpha {
                value = -self.search(&child, next, -beta, -alpha);
            }
            if self.stopped {
                return 0;
            }
            best = best.max(value);
            if value > alpha {
                (alpha, bound, entry.best) = (value, Bound::Exact, column as u8);
                if ROOT {
                    self.root_best = Some((column, value));
                }
                if value >= beta || value >= PROVED && !ROOT {
                    bound = Bound::Lower;
                    break;
                }
            }
        }
        (entry.value, entry.depth, entry.bound) = (best as i16, depth as u8, bound);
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
