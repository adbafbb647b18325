//! Runs every command and example of the README, the docs and `--help`, as it is written.

mod examples;
mod run;

use std::env;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context as _, Result, ensure};
use examples::Example;
use xshell::{Shell, cmd};

use super::Context;
use crate::tools;

/// The seconds after which a command counts as hung.
const PATIENCE: f64 = 120.0;

/// Makes the files that the examples take for granted. The old bots are weak, so that a test
/// of the new against the old is soon decided.
const READERS_FILES: &str = r#"
mkdir -p bots models .zfunc .config/fish/completions .local/share/bash-completion/completions
cp -r "$REPOSITORY/examples" .
for name in agent new bots/ann bots/bo; do cp examples/bots/kaggle_agent.py $name.py; done
printf 'def agent(obs, config):\n    return obs.board.index(0)\n' > old.py
printf '#!/bin/sh\nexec python3 examples/bots/bot.py\n' > new
printf '#!/bin/sh\nexec python3 -c "import json, sys; [print(json.loads(line)[sys.argv[1]][0], flush=True) for line in sys.stdin]" legal\n' > old
chmod +x new old
printf 'def choose_move(rows, mark):\n    return [cell in (0, ".") for cell in rows[0]].index(True)\n' > work.py
printf '.......\n.......\n.......\n.......\n...o...\n..oxx..\n' > board.txt
touch board.py
printf 'moves\n4453\n' | tee positions.txt > positions.csv
connect4 play greedy greedy --save game.jsonl
connect4 tournament greedy random --games 20 --out results.jsonl
cp results.jsonl shard-1.jsonl
"#;

pub fn check(context: &Context) -> Result<()> {
    let (shell, binary) = (context.shell, context.binary()?);
    let mut sources = examples_in_help(shell, &binary)?;
    for page in cmd!(shell, "git ls-files *.md").read()?.lines() {
        sources.push((page.to_owned(), examples::of_page(&shell.read_file(page)?)));
    }

    let mut count = 0;
    for (source, examples) in sources.iter().filter(|(_, examples)| !examples.is_empty()) {
        let start = Instant::now();
        run_in_order(&binary, examples).with_context(|| source.clone())?;
        println!("{source}: {} s", start.elapsed().as_secs());
        count += examples.len();
    }
    ensure!(count > 120, "only {count} examples were found");
    println!("{count} examples run as written");
    Ok(())
}

fn examples_in_help(shell: &Shell, binary: &Path) -> Result<Vec<(String, Vec<Example>)>> {
    let mut sources = Vec::new();
    let help = cmd!(shell, "{binary} --help").read()?;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    for name in names.filter(|&name| name != "help") {
        let help = cmd!(shell, "{binary} {name} --help").read()?;
        sources.push((format!("{name} --help"), examples::of_help(&help)));
    }
    sources.push(("--help".to_owned(), examples::of_help(&help)));
    Ok(sources)
}

fn run_in_order(binary: &Path, examples: &[Example]) -> Result<()> {
    let (shell, home) = (Shell::new()?, tempfile::tempdir()?);
    shell.change_dir(home.path());
    let inherited = env::var_os("PATH").unwrap_or_default();
    let folders =
        binary.parent().map(Path::to_owned).into_iter().chain(env::split_paths(&inherited));
    shell.set_var("PATH", env::join_paths(folders)?);
    shell.set_var("REPOSITORY", tools::root());
    shell.set_var("BROWSER", "true");
    shell.set_var("SLURM_ARRAY_TASK_ID", "1");
    cmd!(shell, "sh -ec {READERS_FILES}").quiet().ignore_stdout().run()?;
    if examples.iter().any(|example| example.command.contains("--out results.jsonl")) {
        shell.remove_path("results.jsonl")?;
    }
    examples.iter().try_for_each(|example| run::run(&shell, example, PATIENCE))
}
