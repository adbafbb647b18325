//! What the sandbox costs a class, and what a second run saves.

use std::env;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value};
use xshell::{Shell, cmd};

use crate::tools;

const GENERATOR: &str = "crates/cli/tests/arena/generate_class.py";

/// Time `class` on a generated class: with the sandbox, without it, and after one correction
#[derive(clap::Args)]
pub struct Args {
    /// Students in the class, of whom every fifth has handed in something broken
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(5..))]
    students: u16,
    /// Times to run each measurement; the best counts
    #[arg(long, default_value_t = 3)]
    rounds: usize,
}

pub fn run(shell: &Shell, Args { students, rounds }: Args) -> Result<()> {
    let (binary, generator) = (tools::release_binary(shell)?, tools::root().join(GENERATOR));
    let (folder, students) = (shell.create_temp_dir()?, students.to_string());
    let _folder = shell.push_dir(folder.path());
    // The sandbox goes past a version manager's slow shim, so the run without it must too.
    let script = "import os, sys; print(os.path.dirname(sys.executable))";
    let (pythons, others) = (cmd!(shell, "python3 -c {script}").read()?, shell.var("PATH")?);
    let path = env::join_paths([pythons.into()].into_iter().chain(env::split_paths(&others)))?;
    let _path = shell.push_env("PATH", path);
    let time = |flags: &str, correction: Option<&str>| {
        // A bot that plays only outside the sandbox would make the sandbox look like a saving.
        cmd!(shell, "python3 {generator} moodle {students} . --harmless {correction...}")
            .quiet()
            .run()?;
        let start = Instant::now();
        let command = cmd!(shell, "{binary} class submissions.zip --out out");
        command.args(flags.split_whitespace()).ignore_stdout().run()?;
        let seconds = start.elapsed().as_secs_f64();
        check_statuses(shell)?;
        anyhow::Ok(seconds)
    };
    let [mut bare, mut sandboxed, mut again] = [f64::INFINITY; 3];
    for _ in 0..rounds {
        shell.remove_path("out")?;
        bare = bare.min(time("--sandbox off", None)?);
        shell.remove_path("out")?;
        sandboxed = sandboxed.min(time("", None)?);
        again = again.min(time("", Some("--corrected"))?);
    }
    println!("| A class of {students} | Time | Share of the first run |\n|---|--:|--:|");
    for (title, seconds) in [
        ("The first run", sandboxed),
        ("The same with `--sandbox off`", bare),
        ("A run after one corrected submission", again),
    ] {
        println!("| {title} | {seconds:.1} s | {:.1}% |", 100.0 * seconds / sandboxed);
    }
    Ok(())
}

fn check_statuses(shell: &Shell) -> Result<()> {
    let expected: Map<String, Value> = serde_json::from_str(&shell.read_file("expected.json")?)?;
    let marks = shell.read_file("out/marks.csv")?;
    for (id, student) in &expected {
        let status = student["status"].as_str().context("a student has no status")?;
        ensure!(marks.contains(&format!(",{id},{status},")), "student {id} is not {status}");
    }
    Ok(())
}
