//! Builds the program from its packages alone, which shows a file that one of them leaves out.

use std::env::consts::EXE_SUFFIX;
use std::process::{Command, Stdio};

use anyhow::{Context as _, Result, ensure};
use xshell::cmd;

use super::{Context, server};
use crate::tools;

pub fn check(&Context { shell, .. }: &Context) -> Result<()> {
    let names: Vec<_> = tools::published_packages(shell)?.into_iter().map(|own| own.name).collect();
    let packages = names.iter().map(|name| format!("--package={name}"));
    cmd!(shell, "cargo package --quiet --locked --no-verify --allow-dirty {packages...}").run()?;
    let (target, folder) = (tools::target_dir(), shell.create_temp_dir()?);
    let _outside = shell.push_dir(folder.path());
    let version = env!("CARGO_PKG_VERSION");
    for name in &names {
        // A package's files have a fixed date, by which cargo would keep an earlier build.
        cmd!(shell, "tar -xmzf {target}/package/{name}-{version}.crate").run()?;
        let licence = shell.read_file(format!("{name}-{version}/LICENSE-MIT"))?;
        ensure!(licence.contains("Permission is hereby granted"), "{name} lacks its licence");
    }
    let libraries = names.iter().filter(|name| *name != "connect4");
    let patches =
        libraries.map(|name| format!("--config=patch.crates-io.{name}.path='{name}-{version}'"));
    // The target folder has the dependencies built already.
    cmd!(shell, "cargo install --quiet --debug --path connect4-{version} --root . {patches...}")
        .args(["--config=profile.dev.debug=false", "--offline", "--target-dir"])
        .arg(target)
        .run()?;

    let binary = folder.path().join(format!("bin/connect4{EXE_SUFFIX}"));
    let game = cmd!(shell, "{binary} play human human").stdin("1\n2\n1\n2\n1\n2\n1\n").read()?;
    ensure!(game.contains("Player 1 wins!"), "the game went:\n{game}");
    let answer = cmd!(shell, "{binary} solve start --json --timeout 5s").read()?;
    ensure!(answer.contains(r#""score":1,"nodes":0"#), "the book did not answer: {answer}");

    let mut web = Command::new(binary);
    let mut web = web.args(["web", "--no-open", "--port=0"]).stdout(Stdio::piped()).spawn()?;
    let served = server::check_page(web.stdout.as_mut().context("the output is piped")?);
    web.kill()?;
    web.wait()?;
    served
}
