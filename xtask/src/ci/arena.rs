//! The tests that need Python, Octave or a compiler, and those against Kaggle's own runner and replay.

use std::env;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use connect4_engine::Seat;
use connect4_engine::notation::format_position;
use connect4_engine::record::Reader;
use xshell::{Shell, cmd};

use super::Context;
use crate::tools;

pub fn check(context @ Context { shell, data, .. }: &Context) -> Result<()> {
    let (python, binary) = (kaggle(shell)?, context.binary()?);
    // The courses' tests need its NumPy.
    let others = shell.var("PATH")?;
    let path =
        env::join_paths([python.with_file_name("")].into_iter().chain(env::split_paths(&others)))?;
    cmd!(shell, "cargo test --locked --test arena --test serve -- --ignored")
        .env("PATH", path)
        .run()?;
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
