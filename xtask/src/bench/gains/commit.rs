//! Another commit of this program, built beside the working tree to be its rival.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::tools;

/// Runs cargo with `args` in a copy of the commit `name`, and gives the copy, which is kept.
pub fn build(shell: &Shell, name: &str, args: &[&str]) -> Result<PathBuf> {
    let commit = cmd!(shell, "git rev-parse --verify --end-of-options {name}").read();
    let commit = commit.with_context(|| format!("this clone has no commit {name}"))?;
    let copy = shell.create_dir(tools::cache_dir()?.join(&commit))?;
    let archive = cmd!(shell, "git archive {commit}").output()?.stdout;
    cmd!(shell, "tar -x -C {copy}").stdin(archive).run()?;
    let _inside = shell.push_dir(&copy);
    cmd!(shell, "cargo {args...}").env_remove("CARGO_TARGET_DIR").run()?;
    Ok(copy)
}
