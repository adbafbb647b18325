//! MCTS beside OpenSpiel's: simulations per second, and a match at equal simulations.

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::arena::{OPEN_SPIEL, OPEN_SPIEL_SCRIPT, last_number};
use super::program::{Board, Program, Score};
use crate::tools;

const SEARCH: &str = "100000";
const ROUNDS: usize = 5;

/// Time MCTS beside OpenSpiel's, and play a match between them
#[derive(clap::Args)]
pub struct Args {
    /// Games of the match
    #[arg(long, default_value_t = 400)]
    games: u32,
    /// Simulations for each move of the match
    #[arg(long, default_value_t = 1000)]
    simulations: u32,
}

pub fn run(shell: &Shell, Args { games, simulations }: Args) -> Result<()> {
    let binary = tools::release_binary(shell)?;
    let python = tools::python(shell, "peers-arena", &[OPEN_SPIEL])?;

    let (mut ours, mut theirs) = (0.0, 0.0);
    for _ in 0..ROUNDS {
        let answer =
            cmd!(shell, "{binary} move mcts:sims={SEARCH} start --json --seed 1").read()?;
        let answer: Value = serde_json::from_str(&answer)?;
        let rate = answer["nodes"].as_f64().zip(answer["seconds"].as_f64());
        ours = rate.map(|(nodes, seconds)| nodes / seconds).context("no timing")?.max(ours);
        let peer = cmd!(shell, "{python} {OPEN_SPIEL_SCRIPT} search {SEARCH}");
        theirs = last_number(&peer.read()?)?.max(theirs);
    }
    println!("Simulations per second ({SEARCH} from the empty board, one core, best of {ROUNDS})");
    println!("  connect4 {ours:.0}, OpenSpiel {theirs:.0}: {:.1}x", ours / theirs);

    let ours = format!("mcts:sims={simulations}");
    let theirs =
        format!("OpenSpiel=exec:'{}' {OPEN_SPIEL_SCRIPT} bot {simulations}", python.display());
    let program = Program { shell, binary, seed: 1 };
    let Score { wins, draws, losses, elo, error } =
        program.duel(Board::new(7, 6), [&ours, &theirs], games.into(), &["--move-time=60s"])?;
    println!("Against OpenSpiel at {simulations} simulations a move");
    println!("  {wins} wins, {draws} draws, {losses} losses: {elo} +- {error} Elo");
    Ok(())
}
