//! The Python environments beside PettingZoo and OpenSpiel.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::ci::python::{PEERS, build_wheel};
use crate::tools;

/// Time the Python environments beside PettingZoo and OpenSpiel
#[derive(clap::Args)]
pub struct Args {
    /// Times to run each measurement; the best counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

pub fn run(shell: &Shell, Args { rounds }: Args) -> Result<()> {
    let wheel = build_wheel(shell, "release")?;
    let python = tools::python(shell, "peers-python", &PEERS)?;
    cmd!(shell, "{python} -m pip install --quiet --force-reinstall --no-deps {wheel}").run()?;
    let rounds = rounds.to_string();
    Ok(cmd!(shell, "{python} xtask/peers/environments.py {rounds}").run()?)
}
