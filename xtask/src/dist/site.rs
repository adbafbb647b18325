//! The static site, as a zip.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::Shell;

use super::{VERSION, archive};

pub fn build(shell: &Shell, out: &Path) -> Result<PathBuf> {
    let folder = shell.create_temp_dir()?;
    crate::site::build(shell, folder.path())?;
    archive::zip(folder.path(), &format!("connect4-{VERSION}-site"), out)
}
