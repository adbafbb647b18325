//! Builds each file of a release, installs it in an empty folder outside the checkout, and runs
//! its main job there with no Rust on the path.

pub mod linux;
pub mod npm;
mod program;
pub mod site;
pub mod wheel;
pub mod windows;

use std::env;
use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::Context;

/// Builds `part` with `cargo xtask dist`, checks its checksum, and hands the file to `check`, with a
/// shell that stands in an empty folder and finds no Rust.
pub fn as_user(
    context: &Context,
    part: &str,
    check: impl FnOnce(&Shell, &Path) -> Result<()>,
) -> Result<()> {
    let (downloads, home) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let xtask = env::current_exe()?;
    cmd!(context.shell, "{xtask} dist {part} --out").arg(downloads.path()).run()?;

    let user = Shell::new()?;
    user.change_dir(downloads.path());
    let checked = cmd!(user, "sha256sum --check --strict SHA256SUMS").read()?;
    let file = downloads.path().join(checked.trim_end_matches(": OK"));

    let inherited = env::var_os("PATH").unwrap_or_default();
    let has_rust = |folder: &Path| ["cargo", "rustc"].iter().any(|own| folder.join(own).exists());
    user.set_var(
        "PATH",
        env::join_paths(env::split_paths(&inherited).filter(|own| !has_rust(own)))?,
    );
    user.change_dir(home.path());
    ensure!(cmd!(user, "cargo --version").quiet().read().is_err(), "Rust is still on the path");
    check(&user, &file)
}
