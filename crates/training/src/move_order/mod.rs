//! Learns the weights of the move ordering, for `cargo xtask train`.
//!
//! Each round collects [`samples`] with the weights so far, and [`fit`]s new weights to all the
//! samples. Last, [`tune`] adjusts what only a real search can judge. Every position comes from
//! seeded random play, and the result does not depend on the number of threads.

mod fit;
mod model;
mod samples;
mod tune;

use std::path::Path;
use std::{fs, io};

use connect4_net::shape::Shape;
use connect4_rules::bitboard::{Geometry, Standard, Word};
use connect4_rules::{Game, Node, Rng, Rules, derive_seed};
use connect4_solver::SolverOptions;
use connect4_solver::order::Weights;
use connect4_solver::order::terms::TermWeights;
use connect4_solver::root::{AnySearcher, Searcher};
use rayon::prelude::*;

/// The batches of samples in each round. A batch takes a few seconds.
const ROUNDS: [u64; 2] = [15, 130];

/// Trains from nothing, and gives the contents of `weights.bin`.
///
/// Samples are kept in the folder `work`, so that a run that was stopped loses little.
pub fn train(seed: u64, work: &Path, report: &(dyn Fn(&str) + Sync)) -> io::Result<Vec<u8>> {
    fs::create_dir_all(work)?;
    let mut weights: &'static Weights = Box::leak(with_first_guess(Weights::blank()));
    let mut all = Vec::new();
    for (round, batches) in (0..).zip(ROUNDS) {
        let seed = derive_seed(seed, round);
        for batch in in_parallel(batches, |batch| {
            samples::cached_batch(weights, derive_seed(seed, batch), work)
        }) {
            all.extend(batch?);
        }
        report(&format!("round {}: {} samples", round + 1, all.len()));
        weights = Box::leak(with_first_guess(fit::fit(&all, seed, report)));
    }
    Ok(tune::tune(weights, derive_seed(seed, u64::MAX), report).to_bytes())
}

/// Only tunes the built-in weights further, which suits a small change to the search.
pub fn retune(seed: u64, report: &(dyn Fn(&str) + Sync)) -> Vec<u8> {
    tune::tune(Weights::built_in(), seed, report).to_bytes()
}

/// New threats first, then open twos and central cells.
const FIRST_GUESS: TermWeights = TermWeights {
    terms: [400, 400, 100, 150, -600, -600, 400, 0, -20, 0, 60, 60, 60, -40, -40, 0],
    centrality: 25,
    history: 300,
    net: 0,
};

/// Adds the first guess to `weights`. On top of fitted weights, it makes the choices of similar
/// positions more alike, which saves more nodes than the fit's better choices alone.
fn with_first_guess(mut weights: Box<Weights>) -> Box<Weights> {
    for set in weights.terms.as_flattened_mut() {
        set.terms.iter_mut().zip(FIRST_GUESS.terms).for_each(|(weight, guess)| *weight += guess);
        set.centrality += FIRST_GUESS.centrality;
        set.history += FIRST_GUESS.history;
    }
    weights
}

fn searcher(weights: &'static Weights, memory: usize) -> Searcher<Standard> {
    let mut searcher = Searcher::new(Standard, &SolverOptions::new().with_memory(memory))
        .expect("the table is small");
    let orderer = searcher.forget();
    (orderer.net, orderer.terms) = (&weights.net, weights.terms);
    searcher
}

/// A game of `plies` random safe moves that is not decided within two more.
fn random_game(rules: Rules, plies: usize, rng: &mut Rng) -> Game {
    let (shape, mut game) = (Shape::of(rules), Game::new(rules));
    loop {
        match Node::root(shape, &game) {
            Ok(_) if game.ply() == plies => return game,
            Ok(node) => {
                let cell = node
                    .safe
                    .singles()
                    .nth(rng.below(node.safe.count() as usize))
                    .expect("a move is safe");
                game.play(shape.column_of(cell)).expect("safe moves are legal");
            }
            Err(_) => game = Game::new(rules),
        }
    }
}

/// `job(0)`, `job(1)` and so on, computed on all cores.
fn in_parallel<T: Send>(jobs: u64, job: impl Fn(u64) -> T + Send + Sync) -> Vec<T> {
    (0..jobs).into_par_iter().map(job).collect()
}
