//! Cargo for other targets, also on machines where rustup cannot add them.

use std::env;
use std::path::Path;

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
    if target.ends_with("-windows-gnu") {
        add_startup_objects(shell, &bin.join("rustc"), target)?;
    }
    let library = if target.contains("-none-") { "core" } else { "std" };
    Ok(cargo.env("RUSTC_BOOTSTRAP", "1").env("CARGO_UNSTABLE_BUILD_STD", library))
}

/// MinGW links two objects that come with a standard library, and that cargo does not build with it.
fn add_startup_objects(shell: &Shell, rustc: &Path, target: &str) -> Result<()> {
    let sysroot = cmd!(shell, "{rustc} --print sysroot").read()?;
    let rustlib = Path::new(&sysroot).join("lib/rustlib");
    let libraries = shell.create_dir(rustlib.join(target).join("lib"))?;
    for name in ["rsbegin", "rsend"] {
        let source = rustlib.join(format!("src/rust/library/rtstartup/{name}.rs"));
        let object = libraries.join(format!("{name}.o"));
        if !object.exists() {
            cmd!(shell, "{rustc} --target {target} --emit=obj -o {object} {source}")
                .env("RUSTC_BOOTSTRAP", "1")
                .run()?;
        }
    }
    Ok(())
}
