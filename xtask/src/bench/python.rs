//! The Python package beside PettingZoo, OpenSpiel and Kaggle's `negamax`.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::ci::arena::kaggle;
use crate::ci::python::PEERS;
use crate::{dist, tools};

/// Time the Python environments, search and grades beside PettingZoo and OpenSpiel
#[derive(clap::Args)]
pub struct Args {
    /// Times to run each measurement; the best counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// In place of that, play these players against Kaggle's `negamax`
    #[arg(long, value_name = "PLAYER", num_args = 1.., conflicts_with = "rounds")]
    negamax: Vec<String>,
}

pub fn run(shell: &Shell, Args { rounds, negamax }: Args) -> Result<()> {
    let wheel = dist::wheel::without_program(shell)?;
    let python = if negamax.is_empty() {
        tools::python(shell, "peers-python", &PEERS)?
    } else {
        kaggle(shell)?
    };
    cmd!(shell, "{python} -m pip install --quiet --force-reinstall --no-deps {wheel}").run()?;
    if !negamax.is_empty() {
        return Ok(cmd!(shell, "{python} xtask/peers/negamax.py {negamax...}").run()?);
    }
    let rounds = rounds.to_string();
    cmd!(shell, "{python} xtask/peers/environments.py {rounds}").run()?;
    let training = cmd!(shell, "{python} xtask/peers/training.py {rounds}");
    // NumPy would spread a large batch over the cores, and a peer's single positions not.
    Ok(training.env("PYTHONPATH", "examples/alphazero").env("OPENBLAS_NUM_THREADS", "1").run()?)
}
