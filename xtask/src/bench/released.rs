//! An earlier release of this program, built beside the present one to be its peer.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::tools;

#[derive(clap::Args)]
pub struct Released {
    /// The commit to compare with
    #[arg(long, value_name = "COMMIT", default_value = "ccb812d")]
    released: String,
}

impl Released {
    /// Builds its binary unless that is done, and gives the path.
    pub fn binary(&self, shell: &Shell) -> Result<PathBuf> {
        let name = &self.released;
        let commit = cmd!(shell, "git rev-parse --verify --end-of-options {name}").read();
        let commit = commit.with_context(|| format!("this clone has no commit {name}"))?;
        let binary = tools::cache_dir()?.join(format!("connect4-{commit}"));
        if !binary.exists() {
            let work = tempfile::tempdir()?;
            let (source, target) = (work.path(), work.path().join("target"));
            let archive = cmd!(shell, "git archive {commit}").output()?.stdout;
            cmd!(shell, "tar -x -C {source}").stdin(archive).run()?;
            let _inside = shell.push_dir(source);
            cmd!(shell, "cargo build --release --locked --package connect4 --target-dir {target}")
                .run()?;
            shell.create_dir(tools::cache_dir()?)?;
            shell.copy_file(target.join("release/connect4"), &binary)?;
        }
        Ok(binary)
    }
}
