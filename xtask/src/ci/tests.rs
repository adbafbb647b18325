//! The README's `cargo test`, and the tests that it leaves out.

use anyhow::{Result, ensure};
use xshell::cmd;

use super::Context;
use crate::tools;

pub fn check(&Context { shell, .. }: &Context) -> Result<()> {
    for tools::Package { name, is_default } in tools::published_packages(shell)? {
        ensure!(is_default, "`cargo test` leaves out {name}: add it to the default members");
    }
    cmd!(shell, "cargo test --locked --no-fail-fast").run()?;
    cmd!(shell, "cargo test --locked --package xtask --package connect4-training").run()?;
    cmd!(shell, "cargo test --locked --package connect4-engine --test stack --profile unoptimised")
        .run()?;
    Ok(())
}
