//! The npm package beside `connect-four-ai`: the same positions, no book, every score checked.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use xshell::{Shell, cmd};

use super::solver::{WARM_UP, sets};
use crate::{dist, tools};

/// Time the npm package beside that of connect-four-ai, in Node
#[derive(clap::Args)]
pub struct Args {
    /// A folder of sets, each a file of `MOVES SCORE` lines [default: sets made from the seed]
    #[arg(long, value_name = "FOLDER")]
    sets: Option<PathBuf>,
    /// The seed of the sets that are made
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// What `npm install` takes the peer from: a version, or the absolute path of a packed copy
    #[arg(long, value_name = "SPEC", default_value = "connect-four-ai-wasm@1.0.0")]
    peer: String,
}

pub fn run(shell: &Shell, Args { sets, seed, peer }: Args) -> Result<()> {
    let sets = sets.map_or_else(|| sets::generate(seed, false), |own| sets::read(&own, false))?;
    let sets: Vec<_> = sets.into_iter().map(|set| (set.name, set.positions)).collect();
    let project = shell.create_temp_dir()?;
    let package = dist::npm::build(shell, project.path())?;
    let _inside = shell.push_dir(project.path());
    shell.write_file("package.json", r#"{"type":"module"}"#)?;
    shell.copy_file(tools::root().join("crates/web/npm-tests/timing.js"), "timing.js")?;
    cmd!(shell, "npm install --no-audit --no-fund {package} {peer}").run()?;
    let work = json!({ "warmUp": WARM_UP, "sets": sets });
    Ok(cmd!(shell, "node timing.js").stdin(work.to_string()).run()?)
}
