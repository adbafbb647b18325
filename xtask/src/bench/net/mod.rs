//! The net beside minimax, beside the solver, and beside its own estimates.

mod calibration;
mod costs;
mod matches;
mod positions;

use anyhow::Result;
use clap::ValueEnum;
use xshell::Shell;

use super::program::Program;
use crate::tools;

/// The net's strength, the truth of its estimates, and what it costs
#[derive(clap::Args)]
pub struct Args {
    /// What to measure [default: all]
    #[arg(value_enum)]
    parts: Vec<Part>,
    /// The games of each match at equal time. The quick ones get twenty times as many
    #[arg(long, value_name = "N", default_value_t = 160, value_parser = clap::value_parser!(u64).range(8..))]
    games: u64,
    /// Chooses the openings and the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// Against minimax, at equal time
    Minimax,
    /// With a few nodes, on boards of many shapes
    Shapes,
    /// How often it keeps the best outcome, by the solver's labels
    Positions,
    /// Whether its chances come true in its games against itself
    Calibration,
    /// Memory, the time of a review, and the size of the static site
    Costs,
}

pub fn run(shell: &Shell, Args { parts, games, seed }: Args) -> Result<()> {
    let ours = Program { shell, binary: tools::release_binary(shell)?, seed };
    for part in if parts.is_empty() { Part::value_variants() } else { &parts } {
        match part {
            Part::Minimax => matches::against_minimax(&ours, games)?,
            Part::Shapes => matches::on_many_shapes(&ours, 20 * games)?,
            Part::Positions => positions::run(&ours)?,
            Part::Calibration => calibration::run(&ours)?,
            Part::Costs => costs::run(&ours)?,
        }
        println!();
    }
    Ok(())
}
