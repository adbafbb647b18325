//! The browser page as a folder for any static host.

mod offline;

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::Shell;

use crate::{runtime, tools};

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
    runtime::build(shell, &out.join("js"))?;
    runtime::write_notices(shell, out)
}
