//! What a second thread gains, and how soon a new process answers.

use std::fs;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use connect4_engine::notation::format_position;
use xshell::{Cmd, Shell, cmd};

use super::solver::{duration, sets};
use crate::tools;

/// The solver on one thread and on several, and its time to start
#[derive(clap::Args)]
pub struct Args {
    /// The threads to compare with one
    #[arg(long, default_value_t = 2)]
    threads: usize,
    /// The seed of the batch
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(shell: &Shell, args: Args) -> Result<()> {
    let binary = tools::release_binary(shell)?;
    let folder = shell.create_temp_dir()?;
    let batch = folder.path().join("batch.txt");
    fs::write(
        &batch,
        sets::random_games(12..=12, args.seed)
            .take(1000)
            .map(|game| format_position(&game) + "\n")
            .collect::<String>(),
    )?;

    println!("| Work | One thread | {} threads | Gain |\n|---|--:|--:|--:|", args.threads);
    let batch_flag = format!("--file={}", batch.display());
    let long = |size: [&'static str; 2]| [["start", "--weak"], ["--memory", "1GB"], size].concat();
    for (name, runs, input) in [
        ("1,000 positions of 12 plies", 3, vec![&*batch_flag]),
        ("The position `1`", 3, vec!["1"]),
        ("`--weak` on the empty 8x6", 2, long(["--columns=8", "--rows=6"])),
        ("`--weak` on the empty 8x7", 2, long(["--columns=8", "--rows=7"])),
    ] {
        let input = &input;
        let solve = |threads: usize| {
            best_of(
                runs,
                &cmd!(shell, "{binary} solve --no-book {input...} --threads")
                    .arg(threads.to_string()),
            )
        };
        let ((alone, expected), (together, scores)) = (solve(1)?, solve(args.threads)?);
        ensure!(scores == expected, "the scores of {name} depend on the threads");
        println!(
            "| {name} | {} | {} | {:.2}x |",
            duration(alone),
            duration(together),
            alone.div_duration_f64(together)
        );
    }
    println!();
    for (name, position) in [("a book position", "4453"), ("an easy search", "274552224131661444")]
    {
        let (time, _) = best_of(30, &cmd!(shell, "{binary} solve {position}"))?;
        println!("A whole process that answers {name}: {}", duration(time));
    }
    Ok(())
}

/// The least wall time of several runs, and their output.
fn best_of(runs: usize, command: &Cmd<'_>) -> Result<(Duration, String)> {
    let (mut best, mut output) = (Duration::MAX, String::new());
    for _ in 0..runs {
        let start = Instant::now();
        output = command.read()?;
        best = best.min(start.elapsed());
    }
    Ok((best, output))
}
