//! The program for macOS.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::Shell;

use super::unix;
use crate::tools;

pub fn build(shell: &Shell, out: &Path) -> Result<PathBuf> {
    unix::pack(shell, &program(shell)?, out)
}

/// Builds the program, and gives its path.
pub fn program(shell: &Shell) -> Result<PathBuf> {
    ensure!(cfg!(target_os = "macos"), "only a Mac can build the program for macOS");
    tools::release_binary(shell)
}
