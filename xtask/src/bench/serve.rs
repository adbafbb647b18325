//! The server under load. The load itself is an example of the server's crate, which has tokio.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::tools;

pub fn run(shell: &Shell) -> Result<()> {
    let binary = tools::release_binary(shell)?;
    Ok(cmd!(shell, "cargo run --release --locked --example load -- {binary}").run()?)
}
