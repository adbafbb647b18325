//! An earlier release of this program, built beside the present one to be its peer.

use std::path::{Path, PathBuf};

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
        self.built(shell, "connect4", "release/connect4", |target| {
            let build = cmd!(shell, "cargo build --release --locked --package connect4");
            Ok(build.arg("--target-dir").arg(target).run()?)
        })
    }

    /// The same for the static site's module with the searches.
    pub fn search_module(&self, shell: &Shell) -> Result<PathBuf> {
        self.built(shell, "search", "site/search.wasm", |target| {
            Ok(cmd!(shell, "cargo xtask site").env("CARGO_TARGET_DIR", target).run()?)
        })
    }

    /// `build` runs in a copy of the source, and leaves `product` in the folder that it is given.
    fn built(
        &self,
        shell: &Shell,
        kind: &str,
        product: &str,
        build: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let name = &self.released;
        let commit = cmd!(shell, "git rev-parse --verify --end-of-options {name}").read();
        let commit = commit.with_context(|| format!("this clone has no commit {name}"))?;
        let kept = tools::cache_dir()?.join(format!("{kind}-{commit}"));
        if !kept.exists() {
            let work = tempfile::tempdir()?;
            let (source, target) = (work.path(), work.path().join("target"));
            let archive = cmd!(shell, "git archive {commit}").output()?.stdout;
            cmd!(shell, "tar -x -C {source}").stdin(archive).run()?;
            let _inside = shell.push_dir(source);
            build(&target)?;
            shell.create_dir(tools::cache_dir()?)?;
            shell.copy_file(target.join(product), &kept)?;
        }
        Ok(kept)
    }
}
