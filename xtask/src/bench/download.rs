//! The program of the Linux download beside the ordinary release build.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::solver::duration;
use crate::{dist, tools};

/// Time the Linux download's program beside the ordinary release build
#[derive(clap::Args)]
pub struct Args {
    /// Times to run each measurement; the best counts
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

struct Work {
    name: &'static str,
    /// It is bounded by a count and not by a time, so both programs do the same.
    command: &'static str,
    /// The field of the answer that shows this.
    proof: &'static str,
}

const WORKS: [Work; 4] = [
    Work {
        name: "The solver, on `1` without its book",
        command: "solve 1 --no-book --threads=1",
        proof: "nodes",
    },
    Work {
        name: "MCTS, with 1,000,000 simulations",
        command: "move mcts:sims=1000000 start --seed=1",
        proof: "nodes",
    },
    Work {
        name: "The net, with 1,000,000 nodes on 9x9",
        command: "move net:nodes=1000000 start --columns=9 --rows=9 --seed=1",
        proof: "nodes",
    },
    Work {
        name: "A tournament of 3,000 quick games",
        command: "tournament random minimax:4 mcts:sims=50 --games=1000 --openings=random --seed=1 --jobs=1",
        proof: "pairings",
    },
];

pub fn run(shell: &Shell, Args { rounds }: Args) -> Result<()> {
    let programs = [dist::linux::program(shell)?, tools::release_binary(shell)?];
    println!("| Work | Download | Ordinary build | The download's time |\n|---|--:|--:|--:|");
    for work in WORKS {
        let mut best = [Duration::MAX; 2];
        for round in 0..rounds as usize {
            let mut proofs = Vec::new();
            // Each goes first in turn, in case the second finds the processor warmer.
            for side in [round % 2, 1 - round % 2] {
                let (time, proof) = time(shell, &programs[side], &work)?;
                best[side] = best[side].min(time);
                proofs.push(proof);
            }
            ensure!(proofs[0] == proofs[1], "the two did different work: {}", work.name);
        }
        let change = 100.0 * (best[0].div_duration_f64(best[1]) - 1.0);
        let [download, ordinary] = best.map(duration);
        println!("| {} | {download} | {ordinary} | {change:+.1}% |", work.name);
    }
    Ok(())
}

fn time(shell: &Shell, program: &Path, work: &Work) -> Result<(Duration, Value)> {
    let (words, start) = (work.command.split(' '), Instant::now());
    let answer = cmd!(shell, "{program} {words...} --json").read()?;
    let time = start.elapsed();
    let proof = answer.parse::<Value>()?[work.proof].take();
    ensure!(!proof.is_null(), "there is no {} in {answer}", work.proof);
    Ok((time, proof))
}
