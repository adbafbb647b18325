//! The README's `cargo test`, and the tests of these checks themselves.

use anyhow::{Result, ensure};
use xshell::cmd;

use super::Context;
use crate::tools;

/// How a dependent's debug build compiles the engine. No check searches inside xtask, so this
/// does for its own copy too, here and in `.ci/run`.
const UNOPTIMISED: &str = "--config=profile.dev.package.connect4-engine.opt-level=0";

pub fn check(&Context { shell, .. }: &Context) -> Result<()> {
    for tools::Package { name, is_default } in tools::published_packages(shell)? {
        ensure!(is_default, "`cargo test` leaves out {name}: add it to the default members");
    }
    cmd!(shell, "cargo test --locked").run()?;
    cmd!(shell, "cargo test --locked --package xtask {UNOPTIMISED}").run()?;
    cmd!(shell, "cargo test --locked --package connect4-engine --test stack {UNOPTIMISED}")
        .run()?;
    Ok(())
}
