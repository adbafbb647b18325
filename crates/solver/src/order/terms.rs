//! Counts of what a move builds and spoils. Each is the number of bits in a bitboard, so all the
//! children are counted at once, a column to a lane.

use connect4_rules::Node;
use connect4_rules::bitboard::{Bits, Geometry, Lines, Word, runs};
use connect4_rules::pairing_bounds::up_to_lowest;

use crate::children::Children;
use crate::lanes::Lanes;

pub const TERMS: usize = 16;
pub const ROLES: usize = 4;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct TermWeights {
    pub terms: [i32; TERMS],
    pub centrality: i32,
    pub history: i32,
    /// In 256ths.
    pub net: i32,
}

impl TermWeights {
    /// The fields in their order.
    pub fn numbers(&self) -> Vec<i32> {
        self.terms.into_iter().chain([self.centrality, self.history, self.net]).collect()
    }
}

/// What a move is good for depends on who gets the last cell, and on whether a draw is enough.
#[cfg_attr(optimized, inline(always))]
pub fn role<W>(node: &Node<W>, beta: i32) -> usize {
    (node.empty as usize & 1) << 1 | usize::from(beta > 0)
}

/// Near the horizon, these terms cost more time than they save.
pub const fn is_early_only(term: usize) -> bool {
    matches!(term, 2 | 6 | 10..=14)
}

#[cfg_attr(optimized, inline(always))]
pub fn rate<G: Geometry, L: Lanes<Word = G::Word>, const EARLY: bool>(
    geometry: G,
    node: &Node<G::Word>,
    children: &mut Children<G::Word>,
    columns: u32,
    weights: &TermWeights,
) {
    for first in L::chunks(geometry.columns()) {
        if columns >> first & ((1 << L::WIDTH) - 1) == 0 {
            continue;
        }
        let terms = terms::<G, L>(geometry, node, children, first);
        let mut merit = L::splat(G::Word::ZERO);
        macro_rules! add {
            ($weigh:ident: $($term:literal)*) => {
                $(if EARLY || const { !is_early_only($term) } {
                    merit = merit.plus(terms[$term].$weigh(weights.terms[$term]));
                })*
            };
        }
        add!(weigh: 0 1 2 6 7 8 10 11 12 13 14);
        add!(weigh_single: 3 4 5 9 15);
        merit.store_numbers(&mut children.merit, first);
    }
}

/// The bitboards to count, for the columns from `first`.
#[cfg_attr(optimized, inline(always))]
pub fn terms<G: Geometry, L: Lanes<Word = G::Word>>(
    geometry: G,
    node: &Node<G::Word>,
    children: &Children<G::Word>,
    first: usize,
) -> [L; TERMS] {
    let cell = children.cell.load::<L>(first);
    let threats = children.threats.load::<L>(first);
    let replies = children.replies.load::<L>(first);
    let hopes = children.hopes.load::<L>(first);
    let even = L::splat(geometry.even_depths());
    let old_threats = L::splat(node.mover_threats);
    let one = L::splat(G::Word::ONE);

    // A threat above one of the opponent's, or above two stacked ones, may never come into play.
    let spare = geometry.bottom() << geometry.rows();
    let live = L::splat(up_to_lowest(node.opponent_threats | spare, geometry.bottom()));
    let new_threats = threats & !old_threats;
    let playable = (L::splat(node.occupied) | cell).plus(L::splat(geometry.bottom()));
    let lasting = new_threats & live & !playable;

    let mover = L::splat(node.mover) | cell;
    let opponent = L::splat(node.opponent());
    let board = L::splat(geometry.board());
    let [_, across, falling, rising] = geometry.steps();
    let length = geometry.connect();
    let (mine, theirs) = (board ^ opponent, board ^ mover);
    [
        lasting & even,
        lasting & !even,
        new_threats & !live,
        // Two of these would have decided the node.
        new_threats & playable,
        // Playing under one's own threat gives it away.
        old_threats & cell << 1 & even,
        old_threats & cell << 1 & !even,
        threats & threats >> 1,
        replies,
        hopes,
        cell & even,
        half_built(mover, mine, across, length),
        half_built(mover, mine, falling, length),
        half_built(mover, mine, rising, length),
        half_built(opponent, theirs, across, length),
        half_built(opponent, theirs, falling, length)
            | half_built(opponent, theirs, rising, length),
        (hopes & hopes.minus(one)).where_zero() & one,
    ]
}

/// The start of each line that lies within `room` and has two of `discs` in its first four cells.
#[cfg_attr(optimized, inline(always))]
fn half_built<B: Bits>(discs: B, room: B, step: u32, length: u32) -> B {
    let next = discs >> step;
    let (either, both) = (discs | next, discs & next);
    runs(room, step, length) & (both | both >> (2 * step) | either & either >> (2 * step))
}
