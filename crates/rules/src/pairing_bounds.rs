//! Pairing bounds: proofs, without search, that the side to move cannot win.
//!
//! Call the side that is not on move the *follower*. Pair the empty cells so that whenever the mover
//! takes one of a pair, the follower can take the other at once. That fixes who gets what for the
//! rest of the game, and one test for a line then says whether the mover has any hope.
//!
//! **An even number of empty cells.** Pair each column's cells from the top down, two by two. The
//! mover can only ever reach the lower of a pair, and the follower answers with the upper. A column
//! with an odd number of empty cells has its playable cell left over; there is an even number of
//! those, so they pair with each other, and since the mover picks, all count as the mover's.
//!
//! **Threats end a column.** If one of the follower's cells is already its threat, the game ends
//! when the column grows that high, so the cells above are nobody's. The mover can put that off
//! only while other cells remain, which bounds how late the follower wins.
//!
//! **An odd number of empty cells.** Suppose the follower has an unplayable threat an odd number of
//! cells below the top. That column is paired downwards from the threat instead. The odd number of
//! cells above it are never played, so an even number remain, and the argument above holds.
//!
//! **No such threat.** The follower can still answer on top of every move that leaves room, so the
//! mover never gets two more cells of one upright line. One more would be a win in one, which no
//! node has. So the mover cannot win if its discs and all the empty cells hold no other line.

use crate::Node;
use crate::bitboard::{Bits, Geometry, Lines, Word};

/// How the empty cells of one position, or of one in each lane, would be shared out.
#[derive(Clone, Copy)]
pub struct CellPairing<L> {
    /// The cells that the follower is sure to get, if the game lasts.
    pub claimed: L,
    /// A cell of each line that the mover might still make. With none, the mover cannot win.
    pub hopes: L,
}

impl<L: Bits> CellPairing<L> {
    /// `odd` says whether the number of empty cells is odd. The mover must have no win in one.
    #[cfg_attr(optimized, inline(always))]
    pub fn new<G: Geometry<Word = L::Word>>(
        geometry: G,
        mover: L,
        occupied: L,
        follower_threats: L,
        odd: bool,
    ) -> Self {
        let board = L::splat(geometry.board());
        let bottom = L::splat(geometry.bottom());
        let spare = L::splat(geometry.bottom() << geometry.rows());
        let empty = board ^ occupied;
        let unplayable = empty & !occupied.plus(bottom);
        let mut rows = L::splat(geometry.even_depths());
        let mut paired = board;
        if odd {
            let candidates = follower_threats & unplayable & !rows;
            let chosen = candidates & L::splat(L::Word::ZERO).minus(candidates);
            // Adding a cell to a full board carries into the spare bit of its column.
            let above_column = board.plus(chosen) & spare;
            paired = !chosen.where_zero();
            rows = (rows ^ above_column.minus(above_column >> geometry.rows())) & paired;
        }
        let claimed = unplayable & rows;
        let reachable = up_to_lowest(claimed & follower_threats | spare, bottom);
        let cells = mover | empty & !claimed & reachable;
        let upright = geometry.upright_line_starts(cells);
        let hopes =
            geometry.sideways_line_starts(cells) | if odd { upright & paired } else { upright };
        Self { claimed, hopes }
    }
}

/// The most that the mover of `node` scores, if the pairing leaves it no hope.
#[cfg_attr(optimized, inline(always))]
pub fn upper_bound<G: Geometry>(geometry: G, node: &Node<G::Word>) -> Option<i32> {
    let &Node { mover, occupied, opponent_threats, empty, .. } = node;
    let pairing = CellPairing::new(geometry, mover, occupied, opponent_threats, empty & 1 == 1);
    if pairing.hopes.any() {
        return None;
    }
    Some(-follower_score(geometry, node.opponent(), opponent_threats, pairing.claimed))
}

/// In each column, the bits from the bottom to the lowest of `stops`, which has one in every column.
#[cfg_attr(optimized, inline(always))]
pub fn up_to_lowest<B: Bits>(stops: B, bottom: B) -> B {
    stops.minus(bottom) ^ stops
}

/// The least that the follower scores by a pairing that leaves the mover no hope.
#[cfg_attr(optimized, inline(always))]
pub fn follower_score<G: Geometry>(
    geometry: G,
    follower: G::Word,
    threats: G::Word,
    claimed: G::Word,
) -> i32 {
    let wins = claimed & threats;
    if !wins.any() {
        return i32::from(geometry.line_starts(follower | claimed).any());
    }
    // At the latest, the game ends with only these cells left: each column's from under its threat.
    let spare = geometry.bottom() << geometry.rows();
    let below = up_to_lowest(wins >> 1 | spare, geometry.bottom()) >> 1 & geometry.board();
    (geometry.board() ^ below).count() as i32 >> 1
}
