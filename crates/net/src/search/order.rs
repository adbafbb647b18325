//! The order in which the search tries a position's moves.

use arrayvec::ArrayVec;

use crate::inputs::each;
use crate::lane::MANY;

/// For each column, how far its rank lies below the best.
pub type Doubts = [u8; MANY];

/// Columns, with room to list each a second time.
pub type Order = ArrayVec<u8, { 2 * MANY }>;

/// The indices of `columns`: `best`, then the least doubted.
#[cfg_attr(optimized, inline(always))]
pub fn ordered(doubts: &Doubts, best: u8, columns: u32) -> Order {
    let rank = |column: usize| {
        let doubt = if column == usize::from(best) { 0 } else { u16::from(doubts[column]) + 1 };
        doubt << MANY.ilog2() | column as u16
    };
    // Each key sinks to its place without a branch, since a sort's branches are hard to predict.
    let (mut keys, mut order) = ([u16::MAX; MANY + 1], Order::new());
    for (count, column) in each(columns).enumerate() {
        let mut key = rank(column);
        for other in &mut keys[..=count] {
            (*other, key) = (key.min(*other), key.max(*other));
        }
    }
    order.extend(keys[..columns.count_ones() as usize].iter().map(|key| (key % MANY as u16) as u8));
    order
}
