//! One side's net in floating point, with its gradient and its optimiser.

use connect4_net::forward::QUERY_BITS;
use connect4_net::inputs::{Inputs, NEIGHBOURS, ROWS, SHAPES, each};
use connect4_net::shape::{MAX_SIDE, columns_of};
use connect4_net::weights::{HALF, Layer, Side, UNIT_BITS, UNITS, WEIGHT_BITS};
use connect4_rules::{Node, Rng};

use super::self_play::Sample;

// Where each part starts among the numbers. A layer has its weights by input, then its biases.
const FIRST: usize = ROWS * UNITS;
const SECOND: usize = FIRST + (UNITS + 1) * UNITS;
const QUERY: usize = SECOND + (UNITS + 1) * HALF;
const VALUE: usize = QUERY + (HALF + 1) * UNITS;
const VALUE_BIAS: usize = VALUE + HALF;
pub const NUMBERS: usize = VALUE + 2 * HALF;

const QUERY_SCALE: f32 = 1.0 / (1 << QUERY_BITS) as f32;
/// How much the choice of move counts beside the value.
const MOVE_WEIGHT: f32 = 0.25;
/// The share of the running average that each step replaces.
const AVERAGING: f32 = 0.004;
const DECAY: f32 = 0.01;

/// Aligned, since a vector that straddles two cache lines is twice as slow.
#[derive(Clone)]
#[repr(align(64))]
pub struct Numbers(pub [f32; NUMBERS]);

fn zeros() -> Box<Numbers> {
    Box::new(Numbers([0.0; NUMBERS]))
}

pub struct Model {
    pub weights: Box<Numbers>,
    /// The running average of the weights, which plays better than any one step's.
    pub average: Box<Numbers>,
    pub momentum: Box<Numbers>,
    pub variance: Box<Numbers>,
    gradient: Box<Numbers>,
}

/// The sums of the squared error of the expected score, and of the surprise at the best move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    pub value: f64,
    pub moves: f64,
    pub samples: f64,
}

impl Model {
    pub fn new(rng: &mut Rng) -> Self {
        let mut weights = zeros();
        for (range, size) in [
            (SHAPES * UNITS..NEIGHBOURS * UNITS, 0.05),
            (FIRST..SECOND, 0.12),
            (SECOND..QUERY, 0.25),
            (QUERY..VALUE_BIAS, 0.2),
        ] {
            weights.0[range].fill_with(|| size * (rng.below(2001) as f32 / 1000.0 - 1.0));
        }
        let average = weights.clone();
        Self { weights, average, momentum: zeros(), variance: zeros(), gradient: zeros() }
    }

    /// One step of AdamW. Every instruction set does the same operations, so they agree.
    #[allow(unsafe_code)]
    pub fn learn(&mut self, batch: &[Sample], rate: f32, loss: &mut Loss) {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "avx512bw,avx512vl")]
            fn avx512(model: &mut Model, batch: &[Sample], rate: f32, loss: &mut Loss) {
                model.step(batch, rate, loss);
            }
            #[target_feature(enable = "avx2")]
            fn avx2(model: &mut Model, batch: &[Sample], rate: f32, loss: &mut Loss) {
                model.step(batch, rate, loss);
            }
            if is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl") {
                // SAFETY: the processor has both.
                return unsafe { avx512(self, batch, rate, loss) };
            }
            if is_x86_feature_detected!("avx2") {
                // SAFETY: the processor has it.
                return unsafe { avx2(self, batch, rate, loss) };
            }
        }
        self.step(batch, rate, loss);
    }

    #[inline(always)]
    fn step(&mut self, batch: &[Sample], rate: f32, loss: &mut Loss) {
        let backwards = Backwards::new(&self.weights);
        for sample in batch {
            add_gradient(&self.weights, &backwards, &mut self.gradient, sample, loss);
        }
        // The limits keep each weight within its integer.
        for (range, limit) in [(0..FIRST, 127.0 / 128.0), (FIRST..NUMBERS, 8.0f32)] {
            for index in range {
                // The tiny term keeps unused weights' moments from becoming slow subnormal numbers.
                let gradient = std::mem::take(&mut self.gradient.0[index]) + 1e-15;
                let momentum = 0.9 * self.momentum.0[index] + 0.1 * gradient;
                let variance = 0.998 * self.variance.0[index] + 0.002 * gradient * gradient;
                let old = self.weights.0[index];
                let change = momentum / (variance.sqrt() + 0.003) + DECAY * old;
                let weight = (old - rate * change).max(-limit).min(limit);
                self.momentum.0[index] = momentum;
                self.variance.0[index] = variance;
                self.weights.0[index] = weight;
                self.average.0[index] += AVERAGING * (weight - self.average.0[index]);
            }
        }
    }

    /// The average weights in integers.
    pub fn quantised(&self) -> Side {
        let (numbers, mut side) = (&self.average.0, Side::blank());
        for (row, floats) in side.rows.iter_mut().zip(numbers.as_chunks::<UNITS>().0) {
            row.0 = floats.map(|float| fixed(float, UNIT_BITS) as i8);
        }
        quantise(&mut side.first, &numbers[FIRST..]);
        quantise(std::slice::from_mut(&mut side.second), &numbers[SECOND..]);
        quantise(&mut side.query, &numbers[QUERY..]);
        side.value = std::array::from_fn(|unit| fixed(numbers[VALUE + unit], WEIGHT_BITS));
        side.value_bias = fixed(numbers[VALUE_BIAS], UNIT_BITS);
        side
    }
}

fn fixed(float: f32, bits: u32) -> i16 {
    (float * (1 << bits) as f32).round() as i16
}

fn quantise<const PAIRS: usize>(halves: &mut [Layer<PAIRS>], numbers: &[f32]) {
    let outputs = halves.len() * HALF;
    for output in 0..outputs {
        let (layer, unit) = (&mut halves[output / HALF], output % HALF);
        for input in 0..2 * PAIRS {
            layer.weights[input / 2].0[2 * unit + input % 2] =
                fixed(numbers[input * outputs + output], WEIGHT_BITS);
        }
        layer.biases[unit] = fixed(numbers[2 * PAIRS * outputs + output], UNIT_BITS);
    }
}

/// The layers' weights by output, so that the way back needs no sums across a vector.
#[repr(C, align(64))]
struct Backwards {
    first: [[f32; UNITS]; UNITS],
    second: [[f32; UNITS]; HALF],
    query: [[f32; HALF]; UNITS],
}

impl Backwards {
    fn new(Numbers(weights): &Numbers) -> Self {
        fn transposed<const IN: usize, const OUT: usize>(layer: &[f32]) -> [[f32; IN]; OUT] {
            std::array::from_fn(|output| std::array::from_fn(|input| layer[input * OUT + output]))
        }
        Self {
            first: transposed(&weights[FIRST..]),
            second: transposed(&weights[SECOND..]),
            query: transposed(&weights[QUERY..]),
        }
    }
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], factor: f32, terms: &[f32; N]) {
    let mut result = *sums;
    for lane in 0..N {
        result[lane] += factor * terms[lane];
    }
    *sums = result;
}

#[inline(always)]
fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += left[lane] * right[lane];
        }
    }
    sums.iter().sum()
}

#[inline(always)]
fn product<const IN: usize, const OUT: usize>(
    mut sums: [f32; OUT],
    inputs: &[f32; IN],
    matrix: &[[f32; OUT]],
) -> [f32; OUT] {
    for (&input, row) in inputs.iter().zip(&matrix[..IN]) {
        add_scaled(&mut sums, input, row);
    }
    sums
}

#[inline(always)]
fn apply<const IN: usize, const OUT: usize>(layer: &[f32], inputs: &[f32; IN]) -> [f32; OUT] {
    let rows = layer.as_chunks().0;
    product(rows[IN], inputs, rows)
}

#[inline(always)]
fn blame<const IN: usize, const OUT: usize>(
    gradient: &mut [f32],
    inputs: &[f32; IN],
    errors: &[f32; OUT],
) {
    let rows = gradient.as_chunks_mut().0;
    for (&input, row) in inputs.iter().zip(&mut rows[..IN]) {
        add_scaled(row, input, errors);
    }
    add_scaled(&mut rows[IN], 1.0, errors);
}

/// `values`, but zero wherever `units` is not positive.
#[inline(always)]
fn gated<const N: usize>(mut values: [f32; N], units: &[f32; N]) -> [f32; N] {
    for lane in 0..N {
        values[lane] = if units[lane] > 0.0 { values[lane] } else { 0.0 };
    }
    values
}

#[inline(always)]
fn rectified<const N: usize>(units: [f32; N]) -> [f32; N] {
    gated(units, &units)
}

#[inline(always)]
fn add_gradient(
    Numbers(weights): &Numbers,
    backwards: &Backwards,
    Numbers(gradient): &mut Numbers,
    sample: &Sample,
    loss: &mut Loss,
) {
    let (shape, (mover, occupied)) = (sample.shape(), sample.discs());
    let inputs = Inputs::new(&shape, mover, occupied);
    let rows = weights.as_chunks::<UNITS>().0;
    let mut board = [0.0; UNITS];
    for index in inputs.whole_board {
        add_scaled(&mut board, 1.0, &rows[usize::from(index)]);
    }
    let mut columns = [[0.0; UNITS]; MAX_SIDE];
    for column in each(inputs.open) {
        let mut units = [0.0; UNITS];
        for indices in &inputs.by_column {
            add_scaled(&mut units, 1.0, &rows[usize::from(indices[column])]);
        }
        columns[column] = rectified(units);
        add_scaled(&mut board, 1.0, &columns[column]);
    }
    let first: [f32; UNITS] = rectified(apply(&weights[FIRST..], &board));
    let second: [f32; HALF] = rectified(apply(&weights[SECOND..], &first));
    let query: [f32; UNITS] = apply(&weights[QUERY..], &second);
    let value_weights = &weights[VALUE..].as_chunks().0[0];
    let value = dot(&second, value_weights) + weights[VALUE_BIAS];
    let value_error = 1.0 / (1.0 + libm::expf(-value.clamp(-20.0, 20.0))) - sample.score();
    loss.value += f64::from(value_error * value_error);
    loss.samples += 1.0;

    let mut rank_errors = [0.0; MAX_SIDE];
    if let Some(best) = sample.best() {
        let moves = Node::new(shape, mover, occupied).safe;
        let mut ranks = [f32::MIN; MAX_SIDE];
        for column in each(columns_of(moves)) {
            ranks[column] = QUERY_SCALE * dot(&columns[column], &query);
        }
        let top = ranks.into_iter().fold(f32::MIN, f32::max);
        for column in each(columns_of(moves)) {
            rank_errors[column] = libm::expf((ranks[column] - top).max(-20.0));
        }
        let total: f32 = rank_errors.iter().sum();
        loss.moves -= f64::from(libm::logf(rank_errors[best] / total));
        rank_errors[best] -= total;
        for error in &mut rank_errors {
            *error *= MOVE_WEIGHT * QUERY_SCALE / total;
        }
    }
    let mut query_errors = [0.0; UNITS];
    for column in each(inputs.open) {
        add_scaled(&mut query_errors, rank_errors[column], &columns[column]);
    }
    blame(&mut gradient[QUERY..], &second, &query_errors);
    add_scaled(&mut gradient[VALUE..].as_chunks_mut().0[0], value_error, &second);
    gradient[VALUE_BIAS] += value_error;
    let mut errors = product([0.0; HALF], &query_errors, &backwards.query);
    add_scaled(&mut errors, value_error, value_weights);
    let errors = gated(errors, &second);
    blame(&mut gradient[SECOND..], &first, &errors);
    let errors = gated(product([0.0; UNITS], &errors, &backwards.second), &first);
    blame(&mut gradient[FIRST..], &board, &errors);
    let board_errors = product([0.0; UNITS], &errors, &backwards.first);

    let rows = gradient.as_chunks_mut::<UNITS>().0;
    for index in inputs.whole_board {
        add_scaled(&mut rows[usize::from(index)], 1.0, &board_errors);
    }
    for column in each(inputs.open) {
        let mut errors = board_errors;
        add_scaled(&mut errors, rank_errors[column], &query);
        let errors = gated(errors, &columns[column]);
        for indices in &inputs.by_column {
            add_scaled(&mut rows[usize::from(indices[column])], 1.0, &errors);
        }
    }
}
