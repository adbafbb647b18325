//! Cargo for other targets, also on machines where rustup cannot add them.

use std::env;

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use crate::tools;

const FALLBACK_PACKAGES: [&str; 5] = [
    "rust=1.96.0",
    "rust-src=1.96.0",
    "rust-std-wasm32-unknown-unknown=1.96.0",
    "rust-std-aarch64-apple-darwin=1.96.0",
    "rust-std-x86_64-pc-windows-msvc=1.96.0",
];

/// A `cargo` command that can build for `target`; the caller adds the subcommand and `--target`.
///
/// It is the user's own cargo where the target is installed. Otherwise it is conda-forge's, whose
/// output must go to a target folder of its own, and which builds the standard library where it has none.
pub fn cargo<'s>(shell: &'s Shell, target: &str) -> Result<Cmd<'s>> {
    let libraries = cmd!(shell, "rustc --print target-libdir --target {target}").read()?;
    if shell.path_exists(libraries) {
        return Ok(cmd!(shell, "cargo"));
    }
    let bin = tools::conda(shell, "cross", &FALLBACK_PACKAGES)
        .with_context(|| format!("no toolchain for {target}: run `rustup target add {target}`"))?;
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&inherited)))?;
    let cargo =
        shell.cmd(bin.join("cargo")).env("PATH", path).env_remove("CARGO").env_remove("RUSTC");
    if FALLBACK_PACKAGES.iter().any(|package| package.contains(target)) {
        return Ok(cargo);
    }
    let library = if target.contains("-none-") { "core" } else { "std" };
    Ok(cargo.env("RUSTC_BOOTSTRAP", "1").env("CARGO_UNSTABLE_BUILD_STD", library))
}
