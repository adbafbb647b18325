//! The steps of the ladder: each level against the one below.

use anyhow::{Result, ensure};
use connect4_engine::players::Level;
use xshell::Shell;

use super::program::{Board, Program, Score};
use crate::tools;

const LEAST_STEP: f64 = 100.0;

/// The Elo from each level to the next, in tournaments
#[derive(clap::Args)]
pub struct Args {
    /// Columns x rows
    #[arg(long, default_value = "7x6")]
    board: Board,
    /// The games of each step. The top two steps, which cost most, get a quarter as many
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = clap::value_parser!(u64).range(8..))]
    games: u64,
    /// Makes the games repeatable
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub fn run(shell: &Shell, args: Args) -> Result<()> {
    let program = Program { shell, binary: tools::release_binary(shell)?, seed: args.seed };
    let mut least = f64::INFINITY;
    println!("| Player | Against | {} |", Score::HEADINGS);
    for level in 1..=Level::MAX {
        let player = format!("level:{level}");
        let below = if level == 1 { "random".into() } else { format!("level:{}", level - 1) };
        let games = args.games / if level + 1 >= Level::MAX { 4 } else { 1 };
        let score = program.duel(args.board, [&player, &below], games, &[])?;
        println!("| `{player}` | `{below}` | {score} |");
        least = least.min(score.elo);
    }
    ensure!(least >= LEAST_STEP, "a step of {least:.0} Elo is less than {LEAST_STEP}");
    Ok(())
}
