//! Runs the fuzz targets, each from its seeds.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::tools;

/// The samples of the stored formats are seeds too.
const SAMPLES: [&str; 2] = ["crates/engine/tests/samples", "crates/session/tests/samples"];

/// Fuzz the parsers; this needs cargo-fuzz and a C++ compiler
#[derive(clap::Args)]
pub struct Args {
    /// Names of files in fuzz/targets [default: all]
    targets: Vec<String>,
    /// The time for each target
    #[arg(long, value_name = "TIME", default_value = "3m", value_parser = humantime::parse_duration)]
    time: Duration,
}

pub fn run(shell: &Shell, Args { mut targets, time }: Args) -> Result<()> {
    let all = cmd!(shell, "cargo fuzz list").read().context("run `cargo install cargo-fuzz`")?;
    if targets.is_empty() {
        targets = all.lines().map(String::from).collect();
    }
    let seconds = time.as_secs().max(1).to_string();
    for target in &targets {
        ensure!(all.lines().any(|known| known == target), "the targets are:\n{all}");
        let corpus = shell.create_dir(format!("fuzz/corpus/{target}"))?;
        let seeds = seed_folders(shell, target);
        // The parsers are safe Rust, and without a sanitizer a stable toolchain will do.
        cmd!(shell, "cargo fuzz run --sanitizer none --features run {target} {corpus} {seeds...}")
            .args(["--", "-timeout=10", "-print_final_stats=1", "-verbosity=0"])
            .arg(format!("-max_total_time={seconds}"))
            .run()?;
    }
    Ok(())
}

/// Runs each target once on each of its seeds, which needs no cargo-fuzz.
pub fn run_seeds(shell: &Shell) -> Result<()> {
    let folder = tools::target_dir();
    cmd!(
        shell,
        "cargo build --locked --manifest-path fuzz/Cargo.toml --features run --target-dir {folder}"
    )
    .run()?;
    for source in shell.read_dir("fuzz/targets")? {
        let target = source.file_stem().unwrap_or_default().to_string_lossy();
        let mut seeds = Vec::new();
        for folder in seed_folders(shell, &target) {
            seeds.extend(shell.read_dir(folder)?);
        }
        let (program, seeds) = (folder.join("debug").join(&*target), &seeds);
        let output = cmd!(shell, "{program} -timeout=120 {seeds...}").ignore_status().output()?;
        let log = String::from_utf8_lossy(&output.stderr);
        let ran = log.lines().filter(|line| line.starts_with("Executed ")).count();
        ensure!(output.status.success() && ran == seeds.len(), "{target} failed on a seed:\n{log}");
        println!("The fuzz target {target} passes its {ran} seeds");
    }
    Ok(())
}

fn seed_folders(shell: &Shell, target: &str) -> Vec<String> {
    let folders = SAMPLES.map(String::from).into_iter().chain([format!("fuzz/seeds/{target}")]);
    folders.filter(|folder| shell.path_exists(folder)).collect()
}
