//! Compares today's interfaces with those of each release, which are frozen under api/.

mod commands;
mod facts;
mod release;
mod rust;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use facts::Facts;
use release::Release;
use xshell::Shell;

use crate::ci::python;
use crate::tools;

const PYTHON_LISTING: &str = "python.txt";

/// Freeze this version's interfaces under api/, as the last step of a release
#[derive(clap::Args)]
pub struct Args {}

pub fn freeze(shell: &Shell, _: Args) -> Result<()> {
    let folder = tools::root().join("api").join(env!("CARGO_PKG_VERSION"));
    Release::freeze(&folder, || {
        let listings = listings(shell)?.into_iter().map(|(name, facts)| (name, facts.to_string()));
        Ok(listings.chain([(PYTHON_LISTING, python::surface(shell)?)]).collect())
    })
}

/// Fails if anything that a release offered is gone or has changed. The Python tests compare
/// the package's listing, since only they have the package.
pub fn check(shell: &Shell) -> Result<()> {
    release::check_history(shell)?;
    let listings = listings(shell)?;
    let releases = shell.read_dir("api")?;
    ensure!(!releases.is_empty(), "api/ holds no release to compare with");
    let mut breaks = Vec::new();
    for folder in releases {
        let release = Release::open(&folder)?;
        for (name, text) in release.listings().filter(|&(name, _)| name != PYTHON_LISTING) {
            let today = listings.get(name).with_context(|| format!("nothing lists {name}"))?;
            let released = Facts::parse(text);
            let place = format!("{}/{name}", folder.file_name().unwrap_or_default().display());
            breaks.extend(today.breaks(&released).map(|broken| format!("{place}: {broken}")));
            println!("{place}: {} promises, and {} today", released.len(), today.len());
        }
    }
    ensure!(breaks.is_empty(), "what was released must keep working:\n{}", breaks.join("\n"));
    Ok(())
}

fn listings(shell: &Shell) -> Result<BTreeMap<&'static str, Facts>> {
    Ok(rust::listings(shell)?.into_iter().chain(commands::listings(shell)?).collect())
}
