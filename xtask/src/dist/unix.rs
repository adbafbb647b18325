//! The archive of the program for Linux or macOS.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use super::{VERSION, archive, notices};

/// Packs `program`, which was built for this system, with its licences.
pub fn pack(shell: &Shell, program: &Path, out: &Path) -> Result<PathBuf> {
    let folder = shell.create_temp_dir()?;
    shell.copy_file(program, folder.path())?;
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    notices::write(shell, &["connect4"], &host, folder.path())?;
    archive::tar(folder.path(), &format!("connect4-{VERSION}-{OS}-{ARCH}"), out)
}
