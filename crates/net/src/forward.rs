//! The net's answer for one position, written once over any [`Vector`].
//!
//! Each open column sums its rows into 64 rectified units. Their sum over the board goes through
//! two layers to the value. The last layer also makes a query, and a column's rank as a move is
//! the product of that with its own units. Sums wrap, so all instruction sets agree on any weights.

use super::inputs::{Inputs, ROWS, each};
use super::shape::{MAX_SIDE, Shape};
use super::weights::{HALF, Layer, Row, Side, UNIT_BITS, UNITS, Units, WEIGHT_BITS};

/// A value or a rank of this much multiplies the odds by e.
pub const LOGIT: i32 = 1 << LOGIT_BITS;
const LOGIT_BITS: u32 = 8;
/// The largest value that the net gives.
pub const SUREST: i32 = 12 * LOGIT;
/// The query is scaled down by two to this power, which steadies training.
pub const QUERY_BITS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// The log-odds of the mover's expected score.
    pub value: i32,
    /// For each open column, the log of its chance to be best, plus any constant.
    pub ranks: [i32; MAX_SIDE],
}

/// Lanes of 16 bits. Each slice is as long as the vector, and all sums wrap.
pub trait Vector: Copy {
    /// Half as many lanes, of 32 bits.
    type Sums: Copy;

    fn zero() -> Self;
    fn widen(bytes: &[i8]) -> Self;
    fn load(lanes: &[i16]) -> Self;
    fn store(self, lanes: &mut [i16]);
    fn repeat(pair: [i16; 2]) -> Self;
    fn add(self, other: Self) -> Self;
    /// Zero in place of each negative lane.
    fn rectify(self) -> Self;
    fn no_sums() -> Self::Sums;
    /// Multiplies lane by lane, and adds each pair of products to one of `sums`.
    fn add_products(self, other: Self, sums: Self::Sums) -> Self::Sums;
    fn store_sums(sums: Self::Sums, lanes: &mut [i32]);
    fn total(sums: Self::Sums) -> i32;
}

/// `N` vectors hold [`UNITS`] lanes. Closures are avoided, as they would lose the instruction set.
#[cfg_attr(optimized, inline(always))]
pub fn judge<V: Vector, const N: usize>(
    side: &Side,
    shape: &Shape,
    mover: u128,
    occupied: u128,
) -> Judgement {
    let inputs = Inputs::new(shape, mover, occupied);
    let mut pooled = [V::zero(); N];
    for index in inputs.whole_board {
        add_row(&mut pooled, side, index);
    }
    let mut columns = [[V::zero(); N]; MAX_SIDE];
    for column in each(inputs.open) {
        let mut units = [V::zero(); N];
        for indices in &inputs.by_column {
            add_row(&mut units, side, indices[column]);
        }
        for part in 0..N {
            columns[column][part] = units[part].rectify();
            pooled[part] = pooled[part].add(columns[column][part]);
        }
    }
    let mut board = Units([0; UNITS]);
    for (vector, lanes) in pooled.into_iter().zip(board.0.chunks_exact_mut(UNITS / N)) {
        vector.store(lanes);
    }

    let (mut first, mut query) = (Units([0; UNITS]), Units([0; UNITS]));
    for (layer, half) in side.first.iter().zip(first.0.as_chunks_mut().0) {
        *half = apply::<V, N, _>(layer, &board.0, 0);
    }
    let second = apply::<V, N, _>(&side.second, &first.0, 0);
    for (layer, half) in side.query.iter().zip(query.0.as_chunks_mut().0) {
        *half = apply::<V, N, _>(layer, &second, i16::MIN);
    }

    let mut value = i32::from(side.value_bias) << WEIGHT_BITS;
    for (unit, weight) in second.into_iter().zip(side.value) {
        value = value.wrapping_add(i32::from(unit).wrapping_mul(weight.into()));
    }
    let mut ranks = [0; MAX_SIDE];
    for column in each(inputs.open) {
        let mut sums = V::no_sums();
        for (units, lanes) in columns[column].into_iter().zip(query.0.chunks_exact(UNITS / N)) {
            sums = units.add_products(V::load(lanes), sums);
        }
        ranks[column] = V::total(sums) >> (2 * UNIT_BITS + QUERY_BITS - LOGIT_BITS);
    }
    let value = value >> (UNIT_BITS + WEIGHT_BITS - LOGIT_BITS);
    Judgement { value: value.clamp(-SUREST, SUREST), ranks }
}

#[cfg_attr(optimized, inline(always))]
#[allow(unsafe_code)]
fn add_row<V: Vector, const N: usize>(units: &mut [V; N], side: &Side, index: u16) {
    debug_assert!(usize::from(index) < ROWS);
    // SAFETY: every index of `Inputs` is below `ROWS`. A check would cost as much as the addition.
    let Row(row) = unsafe { side.rows.get_unchecked(usize::from(index)) };
    for (vector, bytes) in units.iter_mut().zip(row.chunks_exact(UNITS / N)) {
        *vector = vector.add(V::widen(bytes));
    }
}

/// The layer's outputs, none below `floor`.
#[cfg_attr(optimized, inline(always))]
fn apply<V: Vector, const N: usize, const PAIRS: usize>(
    layer: &Layer<PAIRS>,
    inputs: &[i16],
    floor: i16,
) -> [i16; HALF] {
    let mut sums = [V::no_sums(); N];
    for (weights, &pair) in layer.weights.iter().zip(inputs.as_chunks().0) {
        let pair = V::repeat(pair);
        for (sum, lanes) in sums.iter_mut().zip(weights.0.chunks_exact(UNITS / N)) {
            *sum = pair.add_products(V::load(lanes), *sum);
        }
    }
    let mut totals = [0; HALF];
    for (sum, lanes) in sums.into_iter().zip(totals.chunks_exact_mut(HALF / N)) {
        V::store_sums(sum, lanes);
    }
    let mut outputs = [0; HALF];
    for unit in 0..HALF {
        let rounded = totals[unit].wrapping_add(1 << (WEIGHT_BITS - 1)) >> WEIGHT_BITS;
        let output = rounded.wrapping_add(layer.biases[unit].into());
        outputs[unit] = output.max(floor.into()).min(i16::MAX.into()) as i16;
    }
    outputs
}
