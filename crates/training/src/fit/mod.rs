//! One side's net in floating point, with its gradient and its optimiser.

use connect4_net::forward::TASTE_BITS;
use connect4_net::inputs::{Inputs, NEIGHBOURS, ROWS, SHAPES, each};
use connect4_net::lane::{FEW, Lane, MANY, fits_few};
use connect4_net::shape::MAX_COLUMNS;
use connect4_net::weights::{HALF, UNITS};
use connect4_rules::Rng;

use crate::sample::Sample;

mod integers;

// Where each part starts among the numbers. A layer has its weights by input, then its biases.
const FIRST: usize = ROWS * UNITS;
const SECOND: usize = FIRST + (UNITS + 1) * UNITS;
const TASTE: usize = SECOND + (UNITS + 1) * HALF;
const VALUE: usize = TASTE + (HALF + 1) * UNITS;
const COST: usize = VALUE + 2 * HALF;
pub const NUMBERS: usize = COST + 2 * HALF;

const TASTE_SCALE: f32 = 1.0 / (1 << TASTE_BITS) as f32;
/// How much the choice of move and the cost count beside the value.
const MOVE_WEIGHT: f32 = 0.25;
const COST_WEIGHT: f32 = 0.1;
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

/// The sums of the squared error of the score and of the cost, and of the surprise at the moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    pub value: f64,
    pub cost: f64,
    pub moves: f64,
    pub samples: f64,
}

impl std::ops::AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.value += other.value;
        self.cost += other.cost;
        self.moves += other.moves;
        self.samples += other.samples;
    }
}

impl Model {
    pub fn new(rng: &mut Rng) -> Self {
        let mut weights = zeros();
        for (range, size) in [
            (SHAPES * UNITS..NEIGHBOURS * UNITS, 0.05),
            (FIRST..SECOND, 0.12),
            (SECOND..TASTE, 0.25),
            (TASTE..VALUE + HALF, 0.2),
            (COST..COST + HALF, 0.2),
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
            let (weights, gradient) = (&*self.weights, &mut *self.gradient);
            if fits_few(&sample.shape()) {
                add_gradient::<u16, FEW>(weights, &backwards, gradient, sample, loss);
            } else {
                add_gradient::<u32, MANY>(weights, &backwards, gradient, sample, loss);
            }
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
}

/// The layers' weights by output, so that the way back needs no sums across a vector.
#[repr(C, align(64))]
struct Backwards {
    first: [[f32; UNITS]; UNITS],
    second: [[f32; UNITS]; HALF],
    taste: [[f32; HALF]; UNITS],
}

impl Backwards {
    fn new(Numbers(weights): &Numbers) -> Self {
        fn transposed<const IN: usize, const OUT: usize>(layer: &[f32]) -> [[f32; IN]; OUT] {
            std::array::from_fn(|output| std::array::from_fn(|input| layer[input * OUT + output]))
        }
        Self {
            first: transposed(&weights[FIRST..]),
            second: transposed(&weights[SECOND..]),
            taste: transposed(&weights[TASTE..]),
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
        // Hiding the row keeps the compiler from making vectors across rows, with slow gathers.
        add_scaled(std::hint::black_box(row), input, errors);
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
fn head(weights: &[f32], start: usize) -> &[f32; HALF] {
    &weights[start..].as_chunks().0[0]
}

#[inline(always)]
fn add_gradient<L: Lane, const LANES: usize>(
    Numbers(weights): &Numbers,
    backwards: &Backwards,
    Numbers(gradient): &mut Numbers,
    sample: &Sample,
    loss: &mut Loss,
) {
    let (shape, query) = (sample.shape(), sample.query());
    let inputs = Inputs::<LANES>::new::<L>(&shape, &query);
    let rows = weights.as_chunks::<UNITS>().0;
    let mut board = [0.0; UNITS];
    for index in inputs.whole_board {
        add_scaled(&mut board, 1.0, &rows[usize::from(index)]);
    }
    let mut common = [0.0; UNITS];
    for index in inputs.every_column {
        add_scaled(&mut common, 1.0, &rows[usize::from(index)]);
    }
    let mut columns = [[0.0; UNITS]; LANES];
    for column in each(inputs.open) {
        let mut units = common;
        for indices in inputs.by_column.as_flattened() {
            add_scaled(&mut units, 1.0, &rows[usize::from(indices[column])]);
        }
        columns[column] = rectified(units);
        add_scaled(&mut board, 1.0, &columns[column]);
    }
    let first: [f32; UNITS] = rectified(apply(&weights[FIRST..], &board));
    let second: [f32; HALF] = rectified(apply(&weights[SECOND..], &first));
    let taste: [f32; UNITS] = apply(&weights[TASTE..], &second);
    let value = dot(&second, head(weights, VALUE)) + weights[VALUE + HALF];
    let value_error = 1.0 / (1.0 + libm::expf(-value.clamp(-20.0, 20.0))) - sample.score;
    let cost = dot(&second, head(weights, COST)) + weights[COST + HALF];
    let cost_error = sample.cost().map_or(0.0, |target| (cost - target).clamp(-2.0, 2.0));
    loss.value += f64::from(value_error * value_error);
    loss.cost += f64::from(cost_error * cost_error);
    loss.samples += 1.0;

    let (claims, mut rank_errors) = (sample.claims(), [0.0; MAX_COLUMNS]);
    let claimed: f32 = claims.iter().sum();
    if claimed > 0.0 {
        let moves = shape.columns_of(sample.node().safe);
        let (mut ranks, mut top, mut total) = ([0.0; MAX_COLUMNS], f32::MIN, 0.0);
        for column in each(moves) {
            ranks[column] = TASTE_SCALE * dot(&columns[column], &taste);
            top = top.max(ranks[column]);
        }
        for column in each(moves) {
            rank_errors[column] = libm::expf((ranks[column] - top).max(-20.0));
            total += rank_errors[column];
            loss.moves += f64::from(claims[column] * (top - ranks[column]));
        }
        loss.moves += f64::from(claimed * libm::logf(total));
        for column in each(moves) {
            let error = claimed * rank_errors[column] / total - claims[column];
            rank_errors[column] = MOVE_WEIGHT * TASTE_SCALE * error;
        }
    }
    let mut taste_errors = [0.0; UNITS];
    for column in each(inputs.open) {
        add_scaled(&mut taste_errors, rank_errors[column], &columns[column]);
    }
    blame(&mut gradient[TASTE..], &second, &taste_errors);
    let mut errors = product([0.0; HALF], &taste_errors, &backwards.taste);
    for (start, error) in [(VALUE, value_error), (COST, COST_WEIGHT * cost_error)] {
        add_scaled(&mut gradient[start..].as_chunks_mut().0[0], error, &second);
        gradient[start + HALF] += error;
        add_scaled(&mut errors, error, head(weights, start));
    }
    let errors = gated(errors, &second);
    blame(&mut gradient[SECOND..], &first, &errors);
    let errors = gated(product([0.0; UNITS], &errors, &backwards.second), &first);
    blame(&mut gradient[FIRST..], &board, &errors);
    let board_errors = product([0.0; UNITS], &errors, &backwards.first);

    let rows = gradient.as_chunks_mut::<UNITS>().0;
    for index in inputs.whole_board {
        add_scaled(&mut rows[usize::from(index)], 1.0, &board_errors);
    }
    let mut common_errors = [0.0; UNITS];
    for column in each(inputs.open) {
        let mut errors = board_errors;
        add_scaled(&mut errors, rank_errors[column], &taste);
        let errors = gated(errors, &columns[column]);
        for indices in inputs.by_column.as_flattened() {
            add_scaled(&mut rows[usize::from(indices[column])], 1.0, &errors);
        }
        add_scaled(&mut common_errors, 1.0, &errors);
    }
    for index in inputs.every_column {
        add_scaled(&mut rows[usize::from(index)], 1.0, &common_errors);
    }
}
