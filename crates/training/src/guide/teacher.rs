//! Says which move of a sample has the cheapest proof.
//!
//! The search only tells of the moves that it tried. For all of them, the guide's forecasts of the
//! positions that they lead to are compared, which is more than it can see from the node itself.

use connect4_net::inputs::{Query, each};
use connect4_net::shape::MAX_COLUMNS;
use connect4_net::weights::Weights;
use connect4_net::{Kernel, best_kernel};
use connect4_solver::guide::forecast::Forecast;
use connect4_solver::guide::sequel::Sequel;

use crate::sample::Sample;

/// The claims by which a stored sample marks the moves that the search tried.
pub const WORKED: f32 = 1.0;
pub const FAILED: f32 = 1.0 / 255.0;
/// What a move gains in odds and in merit by having worked.
const WORKED_ODDS: f32 = 3.0;
const WORKED_MERIT: f32 = 0.2;
/// A move's claim falls with this power of its cost.
const SHARPNESS: f32 = 4.0;
/// In smaller subtrees, the order hardly matters.
const LEAST_COST: f32 = 2.5;

pub struct Teacher<'w> {
    weights: &'w Weights,
    kernel: Kernel,
}

impl<'w> Teacher<'w> {
    pub fn new(weights: &'w Weights) -> Self {
        Self { weights, kernel: best_kernel() }
    }

    /// The sample as it is to be learned. Comparing the moves takes as long as learning does, so it
    /// is only done `with_moves`.
    pub fn prepare(&self, sample: Sample, with_moves: bool) -> Sample {
        let Some(cost) = sample.cost() else { return sample };
        let is_taught = with_moves && cost > LEAST_COST && sample.score > 0.5;
        is_taught.then(|| self.with_claims(sample)).flatten().unwrap_or(sample.without_claims())
    }

    /// Gives nothing if a move decides the node without a search.
    fn with_claims(&self, sample: Sample) -> Option<Sample> {
        let (shape, node, tried) = (sample.shape(), sample.node(), sample.claims());
        let (columns, mut merits) = (shape.columns_of(node.safe), [f32::MIN; MAX_COLUMNS]);
        for column in each(columns).filter(|&column| tried[column] != FAILED) {
            let cell = node.safe & shape.cells_of(column);
            let mut forecast = match Sequel::of(shape, &node, cell, sample.query().beta) {
                Sequel::Decided(true) => return None,
                Sequel::Decided(false) => continue,
                Sequel::Open { node, beta, is_own } => {
                    let query = Query::to_prove(&node, beta);
                    let found =
                        Forecast::of(&(self.kernel)(self.weights.side(node.empty), &shape, &query));
                    if is_own { found } else { -found }
                }
            };
            forecast.odds += tried[column] * WORKED_ODDS;
            merits[column] = forecast.merit() + tried[column] * WORKED_MERIT;
        }
        let top = merits.into_iter().fold(f32::MIN, f32::max);
        let mut claims = [0.0; MAX_COLUMNS];
        each(columns).for_each(|column| {
            claims[column] = libm::expf(SHARPNESS * (merits[column] - top).max(-5.0))
        });
        let total: f32 = claims.iter().sum();
        Some(
            each(columns)
                .fold(sample, |sample, column| sample.with_claim(column, claims[column] / total)),
        )
    }
}
