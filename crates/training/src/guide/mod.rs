//! Improves the weights of the solver's guide by the solver's own proofs.
//!
//! A round has the solver search random questions with the weights so far, and then fits the weights
//! to a window of the latest samples. Each root follows from its number, and each side's net is
//! fitted by one thread, so the number of threads changes nothing.

mod proofs;
mod roots;
mod teacher;

use std::io;
use std::path::Path;
use std::sync::Arc;

use connect4_net::weights::Weights;
use connect4_rules::{Rng, derive_seed};
use rayon::prelude::*;

use crate::checkpoint::{Checkpoint, Learner};
use crate::fit::Loss;

const ROOTS_IN_ROUND: u64 = 100_000;
const BATCH: usize = 1024;
/// How often a sample is learned from, on average.
const REUSE: usize = 3;
/// The most samples that each side's window holds.
const WINDOW: usize = 20_000_000;
/// The size of a round's first step. It falls to nothing by the last.
const RATE: f32 = 0.0007;
/// The teacher takes up the latest weights after this many batches.
const LESSON: usize = 32;

/// Trains until `rounds` are finished, and gives the file of weights. A run goes on from the
/// checkpoint that it finds in `folder`.
pub fn train(seed: u64, rounds: u64, folder: &Path, report: &dyn Fn(&str)) -> io::Result<Vec<u8>> {
    let mut state = Checkpoint::open(folder, seed, connect4_solver::guide::built_in())?;
    while state.rounds < rounds {
        let seed = derive_seed(seed, state.rounds);
        let Loss { value, cost, moves, samples } = round(&mut state, ROOTS_IN_ROUND, seed);
        state.rounds += 1;
        state.save(folder)?;
        let [value, cost, moves] = [value, cost, moves].map(|sum| sum / samples);
        report(&format!(
            "round {}: errors of {value:.4} in odds, {cost:.3} in cost and {moves:.3} in moves",
            state.rounds
        ));
    }
    Ok(state.weights().to_bytes())
}

fn round(state: &mut Checkpoint, roots: u64, seed: u64) -> Loss {
    let weights = Arc::new(state.weights());
    let search = |root| proofs::samples(&weights, derive_seed(seed, root));
    let new: Vec<_> = (0..roots).into_par_iter().flat_map_iter(search).collect();
    for (side, Learner { samples, .. }) in state.learners.iter_mut().enumerate() {
        samples.extend(new.iter().filter(|sample| sample.side() == side));
        samples.drain(..samples.len().saturating_sub(WINDOW));
    }
    let (lessons, mut loss) = ((new.len() * REUSE).div_ceil(2 * BATCH * LESSON), Loss::default());
    for lesson in 0..lessons {
        let (weights, rate) = (state.weights(), RATE * (1.0 - lesson as f32 / lessons as f32));
        let losses = state.learners.par_iter_mut().enumerate().map(|(side, learner)| {
            learn(
                learner,
                &weights,
                rate,
                &mut Rng::new(derive_seed(!seed, (2 * lesson + side) as u64)),
            )
        });
        losses.collect::<Vec<_>>().into_iter().for_each(|part| loss += part);
    }
    loss
}

fn learn(
    Learner { model, samples }: &mut Learner,
    weights: &Weights,
    rate: f32,
    rng: &mut Rng,
) -> Loss {
    let (teacher, mut loss) = (teacher::Teacher::new(weights), Loss::default());
    for _ in 0..LESSON {
        let draw = |index: usize| {
            teacher.prepare(samples[rng.below(samples.len())], index.is_multiple_of(2))
        };
        model.learn(&(0..BATCH).map(draw).collect::<Vec<_>>(), rate, &mut loss);
    }
    loss
}

#[test]
fn a_round_follows_from_its_seed_and_lowers_the_errors_of_random_weights() {
    let two_rounds = || {
        let mut state = Checkpoint::new(1);
        let losses = [1, 1].map(|seed| round(&mut state, 6, seed));
        (losses.map(|loss| loss.cost / loss.samples), state.weights().to_bytes())
    };
    let ([first, second], weights) = two_rounds();
    assert!(second < first, "{first}, then {second}");
    assert!(two_rounds().1 == weights);
}
