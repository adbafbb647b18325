//! Type-checks and lints the code behind each `cfg`, for the systems that this one is not.

use anyhow::Result;

use super::Context;
use crate::{cross, tools};

const MACOS: &str = "aarch64-apple-darwin";
const WINDOWS: &str = "x86_64-pc-windows-msvc";

pub fn check(&Context { shell, .. }: &Context) -> Result<()> {
    // Only these crates have code for macOS that Linux does not build too.
    let macos = ["--package=connect4-solver", "--package=connect4-arena"];
    let windows = ["--all-targets", "--no-default-features"];
    // The release workflow runs it on both.
    let xtask = ["--package=xtask"];
    for (target, parts) in
        [(MACOS, &macos[..]), (MACOS, &xtask), (WINDOWS, &windows), (WINDOWS, &xtask)]
    {
        cross::cargo(shell, target)?
            .args(["clippy", "--locked", "--target", target])
            .args(parts)
            .args(["--", "-D", "warnings"])
            .env("CARGO_TARGET_DIR", tools::target_dir().join("systems"))
            .run()?;
    }
    Ok(())
}
