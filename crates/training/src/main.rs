//! Learns the weights of the net, and of the solver's guide and move ordering, and writes them into the source
//! tree. `cargo xtask train` builds and runs it.

mod boards;
mod checkpoint;
mod fit;
mod guide;
mod move_order;
mod net;
mod sample;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::thread::available_parallelism;
use std::{env, fs, io};

use clap::Parser;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const ORDER_WEIGHTS: &str = "crates/solver/src/order/weights.bin";
const GUIDE_WEIGHTS: &str = "crates/solver/src/guide/weights.bin";
const NET_WEIGHTS: &str = "crates/net/src/weights.bin";

/// Learn the weights of the solver's move ordering again, and write them into the source tree
#[derive(Parser)]
#[command(bin_name = "cargo xtask train")]
struct Args {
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
    /// Improve the guide's weights by the solver's own proofs. A run that was stopped goes on
    Guide {
        /// Each takes about five minutes of one core
        #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u64).range(1..))]
        rounds: u64,
    },
    /// Improve the net's weights by its games against itself. A run that was stopped goes on
    Net {
        /// Each takes about three minutes of one core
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

fn main() -> io::Result<()> {
    let Args { other, seed } = Args::parse();
    let (root, report) = (Path::new(ROOT), &|line: &str| eprintln!("{line}"));
    let target = root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    let folder = target.join("training");
    let (file, weights) = match other {
        None => (ORDER_WEIGHTS, move_order::train(seed, &folder, report)?),
        Some(Other::Tune) => (ORDER_WEIGHTS, move_order::retune(seed, report)),
        Some(Other::Guide { rounds }) => (
            GUIDE_WEIGHTS,
            guide::train(seed, rounds, &folder.join(format!("guide-{seed}")), report)?,
        ),
        Some(Other::Net { rounds, threads, work }) => {
            let threads = threads.map_or_else(available_parallelism, Ok)?.get();
            let work = work.unwrap_or(folder.join(format!("net-{seed}")));
            (NET_WEIGHTS, net::train(seed, rounds, threads, &work, report)?)
        }
    };
    fs::write(root.join(file), weights)
}
