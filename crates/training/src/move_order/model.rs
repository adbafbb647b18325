//! The ordering's terms and net in floating point, with their gradients.

use connect4_rules::Rng;
use connect4_solver::lanes::{Row, UNITS};
use connect4_solver::order::small_net::{Inputs, Net, OUTPUT_SHIFT, rows};
use connect4_solver::order::terms::{TERMS, TermWeights};

/// The merit that stands for one unit of the softmax's input.
const MERIT_SCALE: f32 = 256.0;

/// A child's term counts, then its cell's centrality.
pub(super) type Counts = [f32; TERMS + 1];
pub(super) type Vector = [f32; UNITS];

/// Rows that exist only in training, one for each player's disc in each cell. A column's contents
/// add those of their discs, so that rare contents learn from common ones.
const DISC_ROWS: usize = rows::COUNT;
const ALL_ROWS: usize = DISC_ROWS + 2 * 49;

/// The rows that an input list names.
#[derive(Default)]
pub(super) struct RowList(pub Vec<usize>);

impl Inputs for RowList {
    fn add(&mut self, row: usize) {
        self.0.push(row);
        if row < rows::MOVER_THREAT {
            let (column, contents) = (row / 128, row % 128);
            let height = contents.checked_ilog2().unwrap_or(0) as usize;
            self.0.extend(
                (0..height)
                    .map(|level| DISC_ROWS + (contents >> level & 1) * 49 + column * 7 + level),
            );
        }
    }
}

/// Linear weights, learned by AdaGrad.
#[derive(Clone, Copy)]
pub(super) struct Linear {
    weights: Counts,
    squares: Counts,
}

impl Linear {
    pub const BLANK: Self = Self { weights: [0.0; _], squares: [1.0; _] };

    pub fn rate(&self, counts: &Counts) -> f32 {
        counts.iter().zip(&self.weights).map(|(count, weight)| count * weight).sum()
    }

    pub fn learn(&mut self, gradient: &Counts, rate: f32) {
        for ((weight, square), gradient) in
            self.weights.iter_mut().zip(&mut self.squares).zip(gradient)
        {
            *square += gradient * gradient;
            *weight -= rate * gradient / square.sqrt();
        }
    }

    pub fn rounded(&self) -> TermWeights {
        let [terms @ .., centrality] =
            self.weights.map(|weight| (weight * MERIT_SCALE).round() as i32);
        TermWeights { terms, centrality, history: 0, net: 256 }
    }
}

/// One side's net, learned by AdaGrad with one step size for each row.
pub(super) struct Network {
    pub rows: Vec<Vector>,
    squares: Vec<f32>,
}

impl Network {
    pub fn new(rng: &mut Rng) -> Self {
        let mut row = |index: usize| {
            let spread = if index < rows::MOVER_THREAT { 0.0 } else { 0.1 };
            std::array::from_fn(|_| (rng.below(2001) as f32 / 1000.0 - 1.0) * spread)
        };
        Self { rows: (0..ALL_ROWS).map(&mut row).collect(), squares: vec![0.05; ALL_ROWS] }
    }

    pub fn sum(&self, mut sum: Vector, rows: &RowList) -> Vector {
        for &row in &rows.0 {
            sum.iter_mut().zip(&self.rows[row]).for_each(|(unit, weight)| *unit += weight);
        }
        sum
    }

    pub fn learn(&mut self, rows: &[usize], gradient: &Vector, rate: f32) {
        let square = dot(gradient, gradient) / UNITS as f32;
        for &row in rows {
            self.squares[row] += square;
            let step = rate / self.squares[row].sqrt();
            self.rows[row]
                .iter_mut()
                .zip(gradient)
                .for_each(|(weight, gradient)| *weight -= step * gradient);
        }
    }

    pub fn round_into(&self, net: &mut Net) {
        let scale = (MERIT_SCALE * (1 << OUTPUT_SHIFT) as f32).sqrt();
        for (index, row) in net.iter_mut().enumerate() {
            let mut parts = RowList::default();
            parts.add(index);
            *row =
                Row(self.sum([0.0; UNITS], &parts).map(|weight| (weight * scale).round() as i16));
        }
    }
}

/// Sums in a fixed order that the compiler can still turn into vector code.
pub(super) fn dot(left: &Vector, right: &Vector) -> f32 {
    let mut sums = [0.0; 16];
    for (left, right) in left.as_chunks::<16>().0.iter().zip(right.as_chunks::<16>().0) {
        (0..16).for_each(|lane| sums[lane] += left[lane] * right[lane]);
    }
    sums.iter().sum()
}
