//! The tests that need Python, Octave or a compiler, and those against Kaggle's own runner and replay.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use connect4_engine::Seat;
use connect4_engine::notation::format_position;
use connect4_engine::record::Reader;
use xshell::{Shell, cmd};

use super::Context;
use crate::tools;

pub fn check(context @ Context { shell, data, .. }: &Context) -> Result<()> {
    cmd!(shell, "cargo test --locked --test arena --test serve -- --ignored").run()?;
    let (python, binary) = (kaggle(shell)?, context.binary()?);
    cmd!(shell, "{python} crates/cli/tests/arena/kaggle_verdicts.py {binary}").run()?;
    let Some(data) = data else { return Ok(()) };
    let games = Reader::open(data.join("kaggle-episode.json"))?.collect::<Result<Vec<_>, _>>()?;
    let found: Vec<_> =
        games.iter().map(|own| (format_position(&own.game()), own.winner())).collect();
    ensure!(found == [("7771127141635".to_owned(), Some(Seat::FIRST))], "the replay is {found:?}");
    Ok(())
}

/// An interpreter with Kaggle's runner.
pub fn kaggle(shell: &Shell) -> Result<PathBuf> {
    let python = tools::python(shell, "kaggle", &["jsonschema", "requests", "numpy"])?;
    // ConnectX needs no others of the package's many dependencies.
    cmd!(
        shell,
        "{python} -m pip install --quiet --no-compile --no-deps kaggle-environments==1.33.2"
    )
    .run()?;
    Ok(python)
}
