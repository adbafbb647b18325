use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use xshell::Shell;

pub fn build(_: &Shell, _: &Path) -> Result<PathBuf> {
    bail!("the part windows cannot be built yet")
}
