//! The npm package, as `npm pack` makes it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use super::VERSION;
use crate::{runtime, tools};

pub fn build(shell: &Shell, out: &Path) -> Result<PathBuf> {
    let (web, folder) = (tools::web_with_packages(shell)?, shell.create_temp_dir()?);
    let package = folder.path();
    tools::copy_folder(shell, &web.join("npm"), package)?;
    runtime::build(shell, package)?;
    runtime::write_notices(shell, package)?;
    shell.copy_file(tools::root().join("docs/javascript.md"), package.join("README.md"))?;
    cmd!(shell, "npm run declare --prefix {web} -- --outDir {package}").run()?;
    let _in_package = shell.push_dir(package);
    cmd!(shell, "npm pkg set version={VERSION}").run()?;
    let name = cmd!(shell, "npm pack --silent --pack-destination {out}").read()?;
    Ok(out.join(name))
}
