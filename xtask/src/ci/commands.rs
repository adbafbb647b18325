//! The binary against outside records: the classroom's transcripts and greedy's rankings.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context as _, Result, bail, ensure};
use xshell::{Shell, cmd};

use super::Context;

pub fn check(context: &Context) -> Result<()> {
    let shell = context.shell;
    cmd!(shell, "cargo run --locked --example custom_player").run()?;
    let Some(data) = &context.data else {
        println!("Without --data, the lab transcripts and greedy's rankings are not checked");
        return Ok(());
    };
    let binary = context.binary()?;
    check_transcripts(shell, &binary, &data.join("lab"))?;
    check_rankings(shell, &binary, &data.join("greedy-rankings.txt"))
}

/// Each `NAME.in` must give `NAME.out`, byte for byte.
fn check_transcripts(shell: &Shell, binary: &Path, folder: &Path) -> Result<()> {
    let mut inputs = shell.read_dir(folder)?;
    inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    ensure!(!inputs.is_empty(), "{} has no transcript", folder.display());
    for input in &inputs {
        let output = cmd!(shell, "{binary} lab").stdin(shell.read_binary_file(input)?).output()?;
        let expected = shell.read_binary_file(input.with_extension("out"))?;
        let printed = String::from_utf8_lossy(&output.stdout);
        ensure!(output.stdout == expected, "{} gave other output:\n{printed}", input.display());
    }
    println!("{} lab transcripts match", inputs.len());
    Ok(())
}

/// A line of `file` is: columns, rows, connect, players, the position, and the ranking.
fn check_rankings(shell: &Shell, binary: &Path, file: &Path) -> Result<()> {
    let text = shell.read_file(file)?;
    let mut by_rules: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        let [columns, rows, connect, seats, case] = line.splitn(5, ' ').collect::<Vec<_>>()[..]
        else {
            bail!("{} has the line {line:?}", file.display());
        };
        by_rules.entry([columns, rows, connect, seats]).or_default().push(case);
    }
    ensure!(!by_rules.is_empty(), "{} has no ranking", file.display());
    for ([columns, rows, connect, seats], cases) in by_rules {
        let positions: Vec<_> = cases.iter().filter_map(|case| case.split(' ').next()).collect();
        let rules = ["--columns", columns, "--rows", rows, "--connect", connect, "--seats", seats];
        let printed = cmd!(shell, "{binary} move greedy --ranked {rules...}")
            .stdin(positions.join("\n"))
            .read()?;
        let mut answers = printed.lines();
        for case in &cases {
            let answer = answers.next().context("an answer is missing")?;
            ensure!(answer == *case, "with {}: expected {case}, got {answer}", rules.join(" "));
        }
        println!("{} of greedy's rankings match with {}", cases.len(), rules.join(" "));
    }
    Ok(())
}
