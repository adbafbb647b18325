//! Tournaments beside OpenSpiel's random games and Kaggle's `evaluate`, on two jobs, and in memory.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::report;
use super::usage::Usage;
use crate::{ci, tools};

pub(super) const OPEN_SPIEL: &str = "open_spiel==2.0.2";
pub(super) const OPEN_SPIEL_SCRIPT: &str = "xtask/peers/openspiel.py";
const AGENT: &str = "examples/bots/kaggle_agent.py";

/// Time tournaments beside OpenSpiel and Kaggle's runner, and then `report`
#[derive(clap::Args)]
pub struct Args {
    /// Times to run each measurement; the best counts
    #[arg(long, default_value_t = 2)]
    rounds: usize,
}

pub fn run(shell: &Shell, Args { rounds }: Args) -> Result<()> {
    let binary = &tools::release_binary(shell)?;
    let python = &tools::python(shell, "peers-arena", &[OPEN_SPIEL])?;
    let kaggle = &ci::arena::kaggle(shell)?;

    let ours = |player, games, jobs| games_per_second(binary, player, games, jobs);
    let peer = |python: &Path, arguments: [&str; 3]| {
        last_number(&cmd!(shell, "{python} {arguments...}").ignore_stderr().read()?)
    };
    let compare =
        |title: &str, first: &dyn Fn() -> Result<f64>, second: &dyn Fn() -> Result<f64>| {
            let (mut best_first, mut best_second) = (0.0, 0.0);
            for _ in 0..rounds {
                (best_first, best_second) = (first()?.max(best_first), second()?.max(best_second));
            }
            println!(
                "| {title} | {best_first:.0} | {best_second:.0} | {:.2}x |",
                best_first / best_second
            );
            anyhow::Ok(())
        };
    println!("| Games per second | Ours | Beside | Ratio |\n|---|---|---|---|");
    compare(
        "`random`, one job, beside OpenSpiel in C++",
        &|| ours("random", 1_000_000, 1),
        &|| peer(python, [OPEN_SPIEL_SCRIPT, "games", "100000"]),
    )?;
    compare(
        "A Python agent, one job, beside Kaggle's `evaluate`",
        &|| ours(AGENT, 5000, 1),
        &|| peer(kaggle, ["xtask/peers/kaggle_evaluate.py", AGENT, "40"]),
    )?;
    for (player, games) in [("random", 1_000_000), ("mcts:sims=1000", 400)] {
        let title = format!("`{player}`, two jobs, beside one");
        compare(&title, &|| ours(player, games, 2), &|| ours(player, games, 1))?;
    }
    if !cfg!(target_os = "linux") {
        println!("\nMemory and processor time are measured only on Linux.");
        return Ok(());
    }
    println!();
    for games in [100_000, 1_000_000] {
        let (Usage { peak_mb, .. }, _) = Usage::of(&mut tournament(binary, "random", games, 2))?;
        println!("Peak memory for {games} games: {peak_mb:.1} MB");
    }
    println!();
    report::run(shell)
}

/// Peers may print a banner before their figure.
pub(super) fn last_number(output: &str) -> Result<f64> {
    output.lines().last().and_then(|line| line.parse().ok()).context("the peer printed no figure")
}

fn tournament(binary: &Path, player: &str, games: u64, jobs: u32) -> Command {
    let mut command = Command::new(binary);
    command.args(["tournament", player, player, "--seed=1", "--json"]);
    command.args([format!("--games={games}"), format!("--jobs={jobs}")]).current_dir(tools::root());
    command
}

/// Over the whole life of the process, with its start and its table.
fn games_per_second(binary: &Path, player: &str, games: u64, jobs: u32) -> Result<f64> {
    let start = Instant::now();
    let output = tournament(binary, player, games, jobs).stderr(Stdio::inherit()).output()?;
    let seconds = start.elapsed().as_secs_f64();
    let table: Value = serde_json::from_slice(&output.stdout)?;
    let is_clean = table["first_forfeits"].as_array().is_some_and(Vec::is_empty);
    ensure!(table["games"] == games && is_clean, "the games of {player} were not all played out");
    Ok(games as f64 / seconds)
}
