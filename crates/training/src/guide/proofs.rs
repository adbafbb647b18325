//! Samples from real searches. Every node that a search finishes is labelled for free.

use std::sync::Arc;

use connect4_net::inputs::{Query, each};
use connect4_net::shape::Shape;
use connect4_net::weights::Weights;
use connect4_rules::bitboard::{Geometry, Layout, Word};
use connect4_rules::{Bounds, Budget, Node, Rng, Rules};
use connect4_solver::SolverOptions;
use connect4_solver::cpu::Searchable;
use connect4_solver::guide::sequel::verdict;
use connect4_solver::meter::Meter;
use connect4_solver::root::Searcher;

use super::roots::random_question;
use super::teacher::{FAILED, WORKED};
use crate::net::self_play;
use crate::sample::Sample;

/// A search is cut off at two to some power of nodes in this range, and each power gets equal time.
const LIMIT_BITS: (u32, u32) = (12, 22);
/// A node of this cost is kept. A cheaper one has a chance in proportion.
const COSTLY: f32 = 512.0;
/// The samples of one search are alike, so a long one keeps fewer of its cheap nodes.
const THINNING: f32 = 0.4;
/// Only those large positions get finished that are easy to win. So one root in this many is a game
/// of the net against itself, whose positions with these empty cells stand in for the others.
const GAME_ODDS: usize = 8;
const LARGE: std::ops::Range<i32> = 35..64;
const GAME_NODES: u64 = 200;

pub fn samples(weights: &Arc<Weights>, seed: u64) -> Vec<Sample> {
    let rng = &mut Rng::new(seed);
    if rng.below(GAME_ODDS) == 0 {
        let game = self_play::samples(Weights::built_in(), GAME_NODES, rng.bits()).into_iter();
        let large = game.filter(|sample| LARGE.contains(&sample.node().empty));
        return large
            .map(|sample| sample.asked(Query::to_prove(&sample.node(), rng.below(2) as i32)))
            .collect();
    }
    let (shape, node, beta) = random_question(rng);
    let rules = Rules::new(shape.columns() as usize, shape.rows() as usize, 4).ok();
    match rules.and_then(Layout::of).filter(|_| verdict(shape, &node, beta).is_none()) {
        Some(Layout::Standard(geometry)) => search(geometry, &node, beta, weights, rng),
        Some(Layout::Narrow(geometry)) => search(geometry, &node, beta, weights, rng),
        Some(Layout::Wide(geometry)) => search(geometry, &node, beta, weights, rng),
        None => Vec::new(),
    }
}

fn search<G: Searchable>(
    geometry: G,
    root: &Node<u128>,
    beta: i32,
    weights: &Arc<Weights>,
    rng: &mut Rng,
) -> Vec<Sample> {
    let limit = 1 << (LIMIT_BITS.0 + rng.bits().trailing_zeros()).min(LIMIT_BITS.1);
    let options = SolverOptions::new().with_memory((16 * limit).max(2 << 20));
    let mut searcher = Searcher::new(geometry, &options).expect("the table is small");
    searcher.leader.guide.iter_mut().for_each(|guide| guide.weights = Some(Arc::clone(weights)));
    searcher.leader.finished = Some(Vec::new());
    let root = Node::new(geometry, G::Word::truncate(root.mover), G::Word::truncate(root.occupied));
    let budget = Budget::new().with_nodes(limit as u64);
    searcher.attempt(root, beta, Bounds::ANY, true, &mut Meter::new(&budget));

    let mut finished = searcher.leader.finished.unwrap_or_default();
    let costly = COSTLY * libm::powf(finished.len() as f32 / 1000.0, THINNING).max(1.0);
    finished.retain(|node| rng.below(costly as usize) < node.cost as usize);
    let shape = Shape::like(geometry);
    let samples = finished.into_iter().map(|finished| {
        let query = Query::to_prove(&finished.node, finished.beta);
        let sample = Sample::new(&shape, query, finished.reaches.into())
            .with_cost(libm::logf(finished.cost as f32));
        let Some((worked, failed)) = finished.tried else { return sample };
        each(failed).fold(sample.with_claim(worked, WORKED), |sample, column| {
            sample.with_claim(column, FAILED)
        })
    });
    samples.collect()
}
