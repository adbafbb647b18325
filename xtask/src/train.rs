//! Learns weights again, and writes them into the source tree.

use std::num::NonZero;
use std::path::PathBuf;
use std::thread::available_parallelism;

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::tools;

const ORDER_WEIGHTS: &str = "crates/engine/src/solver/order/weights.bin";

/// Learn the weights of the solver's move ordering again, and write them into the source tree
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    other: Option<Other>,
    /// The seed of all positions and random choices
    #[arg(long, default_value_t = 1, global = true)]
    seed: u64,
}

#[derive(clap::Subcommand)]
enum Other {
    /// Only adjust the linear weights of the move ordering, starting from the present ones
    Tune,
    /// Learn the net's weights from its games against itself. A run that was stopped goes on
    Net {
        /// Each takes about five minutes of one core
        #[arg(long, value_name = "N", default_value_t = 14, value_parser = clap::value_parser!(u64).range(1..))]
        rounds: u64,
        /// The weights are the same for any number [default: one for each core]
        #[arg(long, value_name = "N")]
        threads: Option<NonZero<usize>>,
        /// For the checkpoint, and each round's weights and gain [default: target/training/net-SEED]
        #[arg(long, value_name = "FOLDER")]
        work: Option<PathBuf>,
    },
}

pub fn run(shell: &Shell, Args { other, seed }: Args) -> Result<()> {
    let folder = tools::target_dir().join("training");
    let trainer = match other {
        None => example(shell, "train", seed).arg(ORDER_WEIGHTS).arg(folder),
        Some(Other::Tune) => example(shell, "train", seed).arg(ORDER_WEIGHTS),
        Some(Other::Net { rounds, threads, work }) => example(shell, "train_net", seed)
            .arg(rounds.to_string())
            .arg(threads.map_or_else(available_parallelism, Ok)?.to_string())
            .arg(work.map_or(Ok(folder.join(format!("net-{seed}"))), std::path::absolute)?)
            .arg("crates/engine/src/net/weights.bin"),
    };
    Ok(trainer.run()?)
}

fn example<'a>(shell: &'a Shell, name: &str, seed: u64) -> Cmd<'a> {
    cmd!(
        shell,
        "cargo run --release --package connect4-engine --features training --example {name} --"
    )
    .arg(seed.to_string())
}
