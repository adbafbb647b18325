//! The order in which the search tries a position's moves.

use arrayvec::ArrayVec;

use super::inputs::each;
use super::shape::{MAX_SIDE, columns_of};
use super::table::Entry;

/// The columns of `moves`: the entry's best, then the least doubted.
#[cfg_attr(optimized, inline(always))]
pub fn ordered(entry: &Entry, moves: u128) -> ArrayVec<u8, MAX_SIDE> {
    let mut keys = [i16::MAX; 16];
    let columns = columns_of(moves);
    for column in each(columns) {
        let is_best = column == usize::from(entry.best);
        let rank = if is_best { 0 } else { i16::from(entry.doubts[column]) + 1 };
        keys[column] = rank << 4 | column as i16;
    }
    // Counting each key's place needs no branch, and a sort's branches are hard to predict.
    let mut places = [0u16; 16];
    for &other in &keys[..MAX_SIDE] {
        for (place, &key) in places.iter_mut().zip(&keys) {
            *place = place.wrapping_add((other < key).into());
        }
    }
    let mut sorted = ArrayVec::from([0; MAX_SIDE]);
    for column in each(columns) {
        sorted[usize::from(places[column])] = column as u8;
    }
    sorted.truncate(columns.count_ones() as usize);
    sorted
}
