//! The program for Linux.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use super::{old_glibc, unix};

pub fn build(shell: &Shell, out: &Path) -> Result<PathBuf> {
    unix::pack(shell, &program(shell)?, out)
}

/// Builds the program so that it runs on old distributions, and gives its path.
pub fn program(shell: &Shell) -> Result<PathBuf> {
    let build = cmd!(shell, "cargo build --release --locked --package connect4");
    old_glibc::linking(shell, build)?.run()?;
    Ok(old_glibc::target_dir().join(old_glibc::target()).join("release/connect4"))
}
