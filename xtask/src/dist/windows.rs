//! The program for Windows: one file that needs only the system's own libraries.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::{VERSION, archive, notices};
use crate::{cross, tools};

pub const TARGET: &str =
    if cfg!(windows) { "x86_64-pc-windows-msvc" } else { "x86_64-pc-windows-gnu" };
pub const MINGW: &str = "x86_64-w64-mingw32-gcc";
const PROGRAM: &str = "connect4.exe";

pub fn build(shell: &Shell, out: &Path) -> Result<PathBuf> {
    let folder = shell.create_temp_dir()?;
    shell.copy_file(program(shell)?, folder.path().join(PROGRAM))?;
    notices::write(shell, &["connect4"], TARGET, folder.path())?;
    archive::zip(folder.path(), &format!("connect4-{VERSION}-windows-x86_64"), out)
}

/// Builds `connect4.exe`, and gives its path.
pub fn program(shell: &Shell) -> Result<PathBuf> {
    let cargo = if cfg!(windows) {
        // Windows does not come with the C runtime that Visual Studio's programs load by default.
        cross::cargo(shell, TARGET)?.env("RUSTFLAGS", "-C target-feature=+crt-static")
    } else {
        cmd!(shell, "{MINGW} --version").quiet().read().context(
            "a build for Windows needs MinGW-w64: install Debian's gcc-mingw-w64-x86-64-win32",
        )?;
        cross::cargo(shell, TARGET)?
    };
    let output = tools::target_dir().join("windows");
    cargo
        .args(["build", "--release", "--locked", "--package=connect4", "--target", TARGET])
        .env("CARGO_TARGET_DIR", &output)
        .env("CARGO_PROFILE_RELEASE_STRIP", "symbols")
        .run()?;
    Ok(output.join(TARGET).join("release").join(PROGRAM))
}
