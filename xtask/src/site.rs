//! The browser page as a folder for any static host.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::Shell;

use crate::{cross, tools};

pub const TARGET: &str = "wasm32-unknown-unknown";

/// Build the browser page as a static site
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write to [default: target/site]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

pub fn run(shell: &Shell, args: Args) -> Result<()> {
    let out = match args.out {
        Some(out) => std::path::absolute(out)?,
        None => tools::target_dir().join("site"),
    };
    build(shell, &out)?;
    println!("The site is in {}", out.display());
    Ok(())
}

/// Writes the site's files into `out`, and leaves any others there alone.
pub fn build(shell: &Shell, out: &Path) -> Result<()> {
    let web = tools::root().join("crates/web");
    copy_folder(&web.join("page"), out)?;
    copy_folder(&web.join("site"), &out.join("js"))?;
    let build_dir = tools::target_dir().join("wasm");
    // Only the searches, which are in the engine, gain more from speed than they lose in size.
    for (name, features, engine_level) in
        [("rules.wasm", "query", "'z'"), ("search.wasm", "search", "3")]
    {
        cross::cargo(shell, TARGET)?
            .args(["rustc", "--locked", "--release", "--package", "connect4-web"])
            .args(["--crate-type", "cdylib", "--target", TARGET, "--no-default-features"])
            .args(["--features", features])
            .arg(format!(
                "--config=profile.release.package.connect4-engine.opt-level={engine_level}"
            ))
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "z")
            .env("CARGO_TARGET_DIR", &build_dir)
            .env("CARGO_PROFILE_RELEASE_LTO", "fat")
            .env("CARGO_PROFILE_RELEASE_STRIP", "true")
            .run()?;
        let module = build_dir.join(TARGET).join("release/connect4_web.wasm");
        shell.copy_file(module, out.join(name))?;
    }
    Ok(())
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to).with_context(|| format!("cannot create {}", to.display()))?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &copy)?;
        } else {
            fs::copy(entry.path(), &copy)
                .with_context(|| format!("cannot write {}", copy.display()))?;
        }
    }
    Ok(())
}
