//! Improves the net's weights by its games against itself.
//!
//! A step plays some games, then fits the net to a window of the latest positions. A round is many
//! steps, a match against the round before, and a checkpoint. Each game follows from its number, and
//! each side's net is fitted by one thread, so the number of threads changes nothing.

mod referee;
pub mod self_play;
#[cfg(test)]
mod tests;

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use connect4_net::weights::Weights;
use connect4_rules::{Budget, Rng, derive_seed};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::checkpoint::{Checkpoint, Learner};
use crate::fit::Loss;
use crate::sample::Sample;

const BATCH: usize = 1024;
/// How often a position is learned from, on average.
const REUSE: usize = 6;
/// The most positions that each side's window holds.
const WINDOW: usize = 3_000_000;
const DUEL_NODES: u64 = 200;

/// What one round does.
#[derive(Clone, Copy, Debug)]
struct Plan {
    steps: u64,
    games: usize,
    nodes: u64,
    rate: f32,
    duels: usize,
}

impl Plan {
    /// Later rounds learn in smaller steps.
    fn of(round: u64) -> Self {
        Self {
            steps: 200,
            games: 250,
            nodes: 150,
            rate: 0.0005 / (1.0 + round as f32 / 4.0),
            duels: 600,
        }
    }
}

/// Trains until `rounds` are finished, and gives the file of weights.
///
/// `folder` gets the checkpoint, each round's weights, and `rounds.tsv` with each round's gain. A
/// run goes on from the checkpoint that it finds there.
pub fn train(
    seed: u64,
    rounds: u64,
    threads: usize,
    folder: &Path,
    report: &dyn Fn(&str),
) -> io::Result<Vec<u8>> {
    run(seed, rounds, threads, folder, Plan::of, report)
}

fn run(
    seed: u64,
    rounds: u64,
    threads: usize,
    folder: &Path,
    plan: fn(u64) -> Plan,
    report: &dyn Fn(&str),
) -> io::Result<Vec<u8>> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)?;
    let mut state = Checkpoint::open(folder, seed, Weights::built_in())?;
    let mut log = OpenOptions::new().create(true).append(true).open(folder.join("rounds.tsv"))?;
    if log.metadata()?.len() == 0 {
        writeln!(log, "round\tnodes\tpositions\tvalue error\tmove error\tElo gain\t95% error")?;
    }
    while state.rounds < rounds {
        let (before, plan) = (state.weights(), plan(state.rounds));
        let seed = derive_seed(seed, state.rounds);
        let mut loss = Loss::default();
        let step = |number| step(&mut state, plan, derive_seed(seed, number), &mut loss);
        let positions: usize = pool.install(|| (1..=plan.steps).map(step).sum());
        let after = state.weights();
        let (gain, error) =
            pool.install(|| gain([&after, &before], plan.duels, derive_seed(seed, 0)));
        state.rounds += 1;
        fs::write(folder.join(format!("round-{}.bin", state.rounds)), after.to_bytes())?;
        state.save(folder)?;
        let (round, nodes) = (state.rounds, plan.nodes);
        let (value, moves) = (loss.value / loss.samples, loss.moves / loss.samples);
        writeln!(
            log,
            "{round}\t{nodes}\t{positions}\t{value:.5}\t{moves:.4}\t{gain:.0}\t{error:.0}"
        )?;
        report(&format!("round {round}: {positions} positions, {gain:+.0} ± {error:.0} Elo"));
    }
    Ok(state.weights().to_bytes())
}

/// Plays some games and learns from them. Gives the number of new positions.
fn step(state: &mut Checkpoint, plan: Plan, seed: u64, loss: &mut Loss) -> usize {
    let weights = state.weights();
    let play = |game| self_play::samples(&weights, plan.nodes, derive_seed(seed, game as u64 + 2));
    let games: Vec<_> = (0..plan.games).into_par_iter().map(play).collect();
    let losses = state.learners.par_iter_mut().enumerate().map(|(side, learner)| {
        let new = games.iter().flatten().filter(|sample| sample.side() == side);
        let rng = &mut Rng::new(derive_seed(seed, side as u64));
        learn(learner, new.copied(), plan.rate, rng)
    });
    losses.collect::<Vec<_>>().into_iter().for_each(|part| *loss += part);
    games.iter().map(Vec::len).sum()
}

fn learn(
    Learner { model, samples }: &mut Learner,
    new: impl Iterator<Item = Sample>,
    rate: f32,
    rng: &mut Rng,
) -> Loss {
    let old = samples.len();
    samples.extend(new);
    let added = samples.len() - old;
    // The window grows at half the pace of the data, so the first, poor games soon leave it.
    samples.drain(..samples.len() - (old + added.div_ceil(2)).min(WINDOW));
    let mut loss = Loss::default();
    for _ in 0..(added * REUSE).div_ceil(BATCH) {
        let batch: Vec<_> = (0..BATCH).map(|_| samples[rng.below(samples.len())]).collect();
        model.learn(&batch, rate, &mut loss);
    }
    loss
}

/// How much stronger the first weights are than the second, in Elo, with the 95% error.
fn gain(weights: [&Weights; 2], duels: usize, seed: u64) -> (f32, f32) {
    let duel = |number| {
        let budget = Budget::new().with_nodes(DUEL_NODES);
        self_play::duel(weights, &budget, derive_seed(seed, number as u64))
    };
    elo(&(0..duels).into_par_iter().map(duel).collect::<Vec<_>>())
}

fn elo(scores: &[f32]) -> (f32, f32) {
    let count = scores.len() as f32;
    let mean = (scores.iter().sum::<f32>() / count).clamp(0.001, 0.999);
    let variance = scores.iter().map(|score| (score - mean).powi(2)).sum::<f32>() / count;
    let per_logit = 400.0 / std::f32::consts::LN_10;
    let error = 1.96 * (variance / count).sqrt() / (mean * (1.0 - mean));
    (per_logit * (mean / (1.0 - mean)).ln(), per_logit * error)
}
