//! Builds for old distributions of Linux. Zig links against the symbols of an old glibc, and the
//! user's own glibc serves them, with its quick allocator.

use std::env::consts::ARCH;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::tools;

/// The oldest that Rust supports, which CentOS 7 has.
pub const VERSION: &str = "2.17";
/// The same promise, as wheels name it.
pub const MANYLINUX: &str = "manylinux2014";
const TOOLS: [&str; 2] = ["cargo-zigbuild==0.24.1", "ziglang==0.15.2"];

pub fn target() -> String {
    format!("{ARCH}-unknown-linux-gnu")
}

/// Another linker would make cargo build everything again, so this build has a folder of its own.
pub fn target_dir() -> PathBuf {
    tools::target_dir().join("portable")
}

/// Makes `build`, a command of cargo or of maturin, compile C and link with Zig.
///
/// Each tool could write its own script for that, but cargo would take those for two linkers.
pub fn linking<'s>(shell: &Shell, build: Cmd<'s>) -> Result<Cmd<'s>> {
    ensure!(cfg!(target_os = "linux"), "only Linux can build the files for Linux");
    let python = tools::python(shell, "zig", &TOOLS)?;
    let (compiler, target) = (target_dir().join("zig-cc"), target());
    let script = format!(
        "#!/bin/sh\nexport CARGO_ZIGBUILD_PYTHON_PATH='{}'\n\
        exec '{}' zig cc -- -target {ARCH}-linux-gnu.{VERSION} \"$@\"\n",
        python.display(),
        python.with_file_name("cargo-zigbuild").display(),
    );
    shell.write_file(&compiler, script)?;
    cmd!(shell, "chmod +x {compiler}").quiet().run()?;
    let name = target.replace('-', "_");
    Ok(build
        .args(["--target", &target])
        .env("CARGO_TARGET_DIR", target_dir())
        .env(format!("CARGO_TARGET_{}_LINKER", name.to_uppercase()), &compiler)
        .env(format!("CC_{name}"), &compiler))
}
