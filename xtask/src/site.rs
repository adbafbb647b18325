//! The browser page as a folder for any static host.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::json;
use xshell::Shell;

use crate::{cross, tools};

pub const TARGET: &str = "wasm32-unknown-unknown";
/// A shorter run costs less to repeat than to borrow.
const SHORTEST_RUN: usize = 48;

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
    let search = module(shell, "search", Simd::With)?;
    let mut plain = module(shell, "search", Simd::Without)?;
    let copies = blank_shared_runs(&mut plain, &search);
    shell.write_file(out.join("rules.wasm"), module(shell, "query", Simd::Without)?)?;
    shell.write_file(out.join("search.wasm"), search)?;
    shell.write_file(out.join("search-plain.bin"), plain)?;
    shell.write_file(out.join("search-plain.json"), json!(copies).to_string())?;
    Ok(())
}

/// Sets each long run of `plain` that `usual` has too to zeros, which compress to nothing. Gives
/// the place of each in `usual`, its place in `plain` and its length, for the page to copy it back.
fn blank_shared_runs(plain: &mut [u8], usual: &[u8]) -> Vec<[usize; 3]> {
    let starts = (0..).step_by(SHORTEST_RUN);
    let places: HashMap<&[u8], usize> = usual.chunks_exact(SHORTEST_RUN).zip(starts).collect();
    let (mut runs, mut to) = (Vec::new(), 0);
    while let Some(block) = plain.get(to..to + SHORTEST_RUN) {
        let Some(&from) = places.get(block).filter(|_| block.iter().any(|&byte| byte != 0)) else {
            to += 1;
            continue;
        };
        let length = plain[to..].iter().zip(&usual[from..]).take_while(|(a, b)| a == b).count();
        plain[to..to + length].fill(0);
        runs.push([from, to, length]);
        to += length;
    }
    runs
}

#[derive(Clone, Copy)]
enum Simd {
    With,
    Without,
}

fn module(shell: &Shell, feature: &str, simd: Simd) -> Result<Vec<u8>> {
    // Only the searches, which are in the engine, gain more from speed than they lose in size.
    let (folder, flag, engine_level) = match simd {
        Simd::With => ("wasm-simd", "-Ctarget-feature=+simd128", "3"),
        Simd::Without => ("wasm", "-Ctarget-feature=-simd128", "'z'"),
    };
    let build_dir = tools::target_dir().join(folder);
    cross::cargo(shell, TARGET)?
        .args(["rustc", "--locked", "--release", "--package", "connect4-web"])
        .args(["--crate-type", "cdylib", "--target", TARGET, "--no-default-features"])
        .args(["--features", feature])
        .arg(format!("--config=profile.release.package.connect4-engine.opt-level={engine_level}"))
        .env("RUSTFLAGS", flag)
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "z")
        .env("CARGO_TARGET_DIR", &build_dir)
        .env("CARGO_PROFILE_RELEASE_LTO", "fat")
        .env("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "1")
        .env("CARGO_PROFILE_RELEASE_STRIP", "true")
        .run()?;
    Ok(shell.read_binary_file(build_dir.join(TARGET).join("release/connect4_web.wasm"))?)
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
