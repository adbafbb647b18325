//! A look at every child of a node before any is searched, with a column in each vector lane.

use connect4_rules::Node;
use connect4_rules::bitboard::{Geometry, Lines, Word, safe_moves};
use connect4_rules::pairing_bounds::{CellPairing, follower_score};

use crate::lanes::{ByColumn, Lanes, MAX_COLUMNS, MoveCells};

/// What is known of each child, by column. Only the columns with a safe move mean anything, and if
/// the [`MoveCells`] were packed, only those columns are counted.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Children<W> {
    /// Where the disc lands.
    pub cell: ByColumn<W>,
    /// The mover's threats after the move.
    pub threats: ByColumn<W>,
    /// The opponent's safe replies.
    pub replies: ByColumn<W>,
    /// The lines that the opponent might still make against the mover's pairing.
    pub hopes: ByColumn<W>,
    /// The cells that the mover's pairing claims.
    claimed: ByColumn<W>,
    /// Larger for the children to search sooner.
    pub merit: [i32; MAX_COLUMNS],
    /// A bit for each safe move that leaves only one safe reply.
    pub forcing: u32,
    /// A bit for each safe move that changes the mover's threats.
    pub threatening: u32,
    /// The column that decided the node, and those that were tried before it.
    #[cfg(feature = "training")]
    pub tried: Option<(usize, u32)>,
}

impl<W: Word> Children<W> {
    pub fn new() -> Self {
        let blank = ByColumn::new();
        Self {
            cell: blank,
            threats: blank,
            replies: blank,
            hopes: blank,
            claimed: blank,
            merit: [0; _],
            forcing: 0,
            threatening: 0,
            #[cfg(feature = "training")]
            tried: None,
        }
    }

    /// Fills in the children of `node` and gives the safe columns, a bit each, or stops early with a
    /// value that decides `beta`.
    #[cfg_attr(optimized, inline(always))]
    pub fn survey<G: Geometry<Word = W>, L: Lanes<Word = W>>(
        &mut self,
        geometry: G,
        moves: MoveCells<'_, L>,
        node: &Node<W>,
        beta: i32,
    ) -> Result<u32, i32> {
        let board = L::splat(geometry.board());
        let win_in_two = node.range().upper;
        let (mut safe, mut forcing, mut threatening, mut hopeless) = (0, 0, 0, 0);
        for first in moves.chunks() {
            let cell = moves.chunk(first);
            let present = cell.nonzero();
            if L::WIDTH == 1 && present == 0 {
                continue;
            }
            let occupied = L::splat(node.occupied) | cell;
            let threats = geometry.completions(L::splat(node.mover) | cell) & (board ^ occupied);
            let replies = safe_moves(occupied.plus(L::splat(geometry.bottom())) & board, threats);
            if present & !replies.nonzero() != 0 {
                return Err(win_in_two);
            }
            let pairing = CellPairing::new(
                geometry,
                L::splat(node.opponent()),
                occupied,
                threats,
                node.empty & 1 == 0,
            );
            self.cell.store(first, cell);
            self.threats.store(first, threats);
            self.replies.store(first, replies);
            self.hopes.store(first, pairing.hopes);
            self.claimed.store(first, pairing.claimed);
            safe |= present << first;
            forcing |= (present & !(replies & replies.minus(L::splat(W::ONE))).nonzero()) << first;
            threatening |= (present & (threats ^ L::splat(node.mover_threats)).nonzero()) << first;
            hopeless |= (present & !pairing.hopes.nonzero()) << first;
        }
        for column in columns_of(hopeless) {
            let score = follower_score(
                geometry,
                node.mover | self.cell.get(column),
                self.threats.get(column),
                self.claimed.get(column),
            );
            if score >= beta {
                return Err(score);
            }
        }
        (self.forcing, self.threatening) = (forcing, threatening);
        Ok(safe)
    }

    /// The column of `set` with the most merit.
    #[cfg_attr(optimized, inline(always))]
    pub fn most_promising<G: Geometry>(&self, geometry: G, set: u32) -> usize {
        // A loop of fixed length has no branch to mispredict.
        let mut best = i32::MIN;
        for column in 0..(geometry.columns() as usize).min(MAX_COLUMNS) {
            let ranked = self.merit[column] << MAX_COLUMNS.ilog2() | column as i32;
            best =
                best.max(std::hint::select_unpredictable(set >> column & 1 == 1, ranked, i32::MIN));
        }
        best as usize % MAX_COLUMNS
    }

    /// The columns of `set` whose merit is less than `reach` below the most.
    pub fn near_the_best(&self, set: u32, reach: i32) -> u32 {
        let most = columns_of(set).map(|column| self.merit[column]).max().unwrap_or(0);
        let near = columns_of(set).filter(|&column| most - self.merit[column] < reach);
        near.fold(0, |near, column| near | 1 << column)
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn node(&self, parent: &Node<W>, column: usize) -> Node<W> {
        parent.child(self.cell.get(column), self.threats.get(column), self.replies.get(column))
    }
}

/// The columns of a set, from the left.
#[cfg_attr(optimized, inline(always))]
pub fn columns_of(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let column = (set != 0).then_some(set.trailing_zeros() as usize % MAX_COLUMNS);
        set &= set.wrapping_sub(1);
        column
    })
}

/// The cells of each column, in the layout that lanes load.
pub fn column_masks<G: Geometry>(geometry: G) -> ByColumn<G::Word> {
    let mut masks = ByColumn::new();
    (0..geometry.columns())
        .for_each(|column| masks.store(column as usize, geometry.column(column)));
    masks
}
