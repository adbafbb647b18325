//! The net's answer for one position, written once over any [`Vector`].
//!
//! Each open column sums its rows into 64 rectified units. Their sum over the board goes through
//! two layers to the value. The last layer also makes a taste, and a column's rank as a move is
//! the product of that with its own units. Sums wrap, so all instruction sets agree on any weights.

use super::inputs::{Inputs, Query, ROWS, each};
use super::lane::{FEW, Lane, MANY, fits_few};
use super::shape::{MAX_COLUMNS, Shape};
use super::weights::{
    HALF, Head, Layer, ROW_BITS, Row, Side, UNIT_BITS, UNITS, Units, WEIGHT_BITS,
};

/// A value or a rank of this much multiplies the odds by e.
pub const LOGIT: i32 = 1 << LOGIT_BITS;
const LOGIT_BITS: u32 = 8;
/// The largest value that the net gives.
pub const SUREST: i32 = 12 * LOGIT;
/// The taste is scaled down by two to this power, which steadies training.
pub const TASTE_BITS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// The log-odds of the mover's expected score.
    pub value: i32,
    /// The log of the size of the proof, if the weights have learned that.
    pub cost: i32,
    /// For each open column, the log of its chance to be best, plus any constant.
    pub ranks: [i32; MAX_COLUMNS],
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
pub fn judge<V: Vector, const N: usize>(side: &Side, shape: &Shape, query: &Query) -> Judgement {
    if fits_few(shape) {
        judge_in::<V, N, u16, FEW>(side, shape, query)
    } else {
        judge_in::<V, N, u32, MANY>(side, shape, query)
    }
}

#[cfg_attr(optimized, inline(always))]
fn judge_in<V: Vector, const N: usize, L: Lane, const LANES: usize>(
    side: &Side,
    shape: &Shape,
    query: &Query,
) -> Judgement {
    let inputs = Inputs::<LANES>::new::<L>(shape, query);
    let mut pooled = [V::zero(); N];
    for index in inputs.whole_board {
        add_row(&mut pooled, row(side, index));
    }
    let mut common = [V::zero(); N];
    for index in inputs.every_column {
        add_row(&mut common, row(side, index));
    }
    let mut columns = [[V::zero(); N]; LANES];
    for column in each(inputs.open) {
        let mut units = common;
        for group in 0..2 {
            // Bytes add four times as quickly, and a group's sum is rarely too large for one.
            let mut sum = Row([0; UNITS]);
            for indices in &inputs.by_column {
                for (unit, &weight) in sum.0.iter_mut().zip(&row(side, indices[group][column]).0) {
                    *unit = unit.saturating_add(weight);
                }
            }
            add_row(&mut units, &sum);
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

    let (mut first, mut taste) = (Units([0; UNITS]), Units([0; UNITS]));
    for (layer, half) in side.first.iter().zip(first.0.as_chunks_mut().0) {
        *half = apply::<V, N, _>(layer, &board.0, 0);
    }
    let second = apply::<V, N, _>(&side.second, &first.0, 0);
    for (layer, half) in side.taste.iter().zip(taste.0.as_chunks_mut().0) {
        *half = apply::<V, N, _>(layer, &second, i16::MIN);
    }

    let mut ranks = [0; MAX_COLUMNS];
    for column in each(inputs.open) {
        let mut sums = V::no_sums();
        for (units, lanes) in columns[column].into_iter().zip(taste.0.chunks_exact(UNITS / N)) {
            sums = units.add_products(V::load(lanes), sums);
        }
        ranks[column] = V::total(sums) >> (ROW_BITS + UNIT_BITS + TASTE_BITS - LOGIT_BITS);
    }
    let value = read::<V, N>(&side.value, &second).clamp(-SUREST, SUREST);
    Judgement { value, cost: read::<V, N>(&side.cost, &second), ranks }
}

#[cfg_attr(optimized, inline(always))]
fn read<V: Vector, const N: usize>(head: &Head, units: &[i16; HALF]) -> i32 {
    let mut sums = V::no_sums();
    for (units, weights) in units.chunks_exact(UNITS / N).zip(head.weights.chunks_exact(UNITS / N))
    {
        sums = V::load(units).add_products(V::load(weights), sums);
    }
    let sum = V::total(sums).wrapping_add(i32::from(head.bias) << WEIGHT_BITS);
    sum >> (UNIT_BITS + WEIGHT_BITS - LOGIT_BITS)
}

#[cfg_attr(optimized, inline(always))]
#[allow(unsafe_code)]
fn row(side: &Side, index: u16) -> &Row {
    debug_assert!(usize::from(index) < ROWS);
    // SAFETY: every index of `Inputs` is below `ROWS`. A check would cost as much as the addition.
    unsafe { side.rows.get_unchecked(usize::from(index)) }
}

#[cfg_attr(optimized, inline(always))]
fn add_row<V: Vector, const N: usize>(units: &mut [V; N], Row(row): &Row) {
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
    // With few vectors, one sum would wait for the one before, so the inputs take turns.
    let turns = if N < 4 { 4 / N } else { 1 };
    let mut sums = [[V::no_sums(); N]; 2];
    let inputs = inputs.as_chunks::<2>().0;
    for (weights, pairs) in layer.weights.chunks_exact(turns).zip(inputs.chunks_exact(turns)) {
        for turn in 0..turns {
            let pair = V::repeat(pairs[turn]);
            for (sum, lanes) in sums[turn].iter_mut().zip(weights[turn].0.chunks_exact(UNITS / N)) {
                *sum = pair.add_products(V::load(lanes), *sum);
            }
        }
    }
    let mut totals = [0i32; HALF];
    for sums in &sums[..turns] {
        let mut part = [0; HALF];
        for (&sum, lanes) in sums.iter().zip(part.chunks_exact_mut(HALF / N)) {
            V::store_sums(sum, lanes);
        }
        for unit in 0..HALF {
            totals[unit] = totals[unit].wrapping_add(part[unit]);
        }
    }
    let mut outputs = [0; HALF];
    for unit in 0..HALF {
        let rounded = totals[unit].wrapping_add(1 << (WEIGHT_BITS - 1)) >> WEIGHT_BITS;
        let output = rounded.wrapping_add(layer.biases[unit].into());
        outputs[unit] = output.max(floor.into()).min(i16::MAX.into()) as i16;
    }
    outputs
}
