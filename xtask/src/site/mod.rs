//! The browser page as a folder for any static host.

mod offline;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use wasm_bindgen_cli_support::Bindgen;
use xshell::Shell;

use crate::dist::notices;
use crate::{cross, tools};

const TARGET: &str = "wasm32-unknown-unknown";
/// Each module's name, the kind of request that it answers, and whether it needs SIMD.
const MODULES: [(&str, &str, bool); 3] =
    [("rules", "query", false), ("search", "search", true), ("search-plain", "search", false)];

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
    offline::build(shell, out, assemble)
}

fn assemble(shell: &Shell, out: &Path) -> Result<()> {
    let web = tools::root().join("crates/web");
    tools::copy_folder(shell, &web.join("page"), out)?;
    tools::copy_folder(shell, &web.join("site"), &out.join("js"))?;
    shell.remove_path(out.join("js/bindings.d.ts"))?;
    notices::write(shell, &["connect4-web"], TARGET, out)?;
    let mut bindings = Vec::new();
    for (name, feature, has_simd) in MODULES {
        let (program, mut bindgen) = (compile(shell, feature, has_simd)?, Bindgen::new());
        let mut bound =
            bindgen.input_path(program).remove_name_section(true).web(true)?.generate_output()?;
        shell.write_file(out.join(format!("{name}.wasm")), bound.wasm_mut().emit_wasm())?;
        bindings.push(bound.js().to_owned());
    }
    bindings.dedup();
    ensure!(bindings.len() == 1, "the modules differ in their bindings, and the worker has one");
    Ok(shell.write_file(out.join("js/bindings.js"), &bindings[0])?)
}

fn compile(shell: &Shell, feature: &str, has_simd: bool) -> Result<PathBuf> {
    let folder = tools::target_dir().join(if has_simd { "wasm-simd" } else { "wasm" });
    cross::cargo(shell, TARGET)?
        .args(["rustc", "--locked", "--profile=wasm", "--package=connect4-web", "--target", TARGET])
        .args(["--crate-type=cdylib", "--no-default-features", "--features", feature])
        .env("RUSTFLAGS", format!("-Ctarget-feature={}simd128", if has_simd { '+' } else { '-' }))
        .env("CARGO_TARGET_DIR", &folder)
        .run()?;
    Ok(folder.join(TARGET).join("wasm/connect4_web.wasm"))
}
