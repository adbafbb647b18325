//! The Python package, built as a wheel, installed and tested.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use super::Context;
use crate::{dist, tools};

/// What the environments are compared with. PettingZoo's own Connect Four imports pygame.
pub const PEERS: [&str; 4] =
    ["pettingzoo==1.28.0", "gymnasium==1.4.0", "open_spiel==2.0.2", "pygame==2.6.1"];
const TEST_TOOLS: [&str; 8] = [
    "matplotlib==3.11.2",
    "ray==2.61.0",
    "pyarrow==27.0.0",
    "pandas==3.1.2",
    "tqdm==4.70.2",
    "types-tqdm",
    "mypy==2.5.0",
    "pytest==9.2.0",
];
/// The package, and what imports it. This step checks their types.
pub const SOURCES: [&str; 7] = [
    "crates/python/python/connect4",
    "crates/python/python/connect4_rs",
    "examples/alphazero",
    "xtask/peers/environments.py",
    "xtask/peers/negamax.py",
    "xtask/peers/rates.py",
    "xtask/peers/training.py",
];
/// Without extras the package must work, and say what is missing.
pub const BARE_TEST: &str = "crates/python/tests/without_extras.py";

pub fn check(&Context { shell, .. }: &Context) -> Result<()> {
    let wheel = dist::wheel::without_program(shell)?;
    let python = tools::python(shell, "tests", &[&PEERS[..], &TEST_TOOLS].concat())?;
    cmd!(shell, "{python} -m mypy --strict {SOURCES...}").run()?;

    // With -S, Python sees only the wheel and what it asks for.
    let bare = install(shell, &python, &wheel, &[])?;
    cmd!(shell, "{python} -S {BARE_TEST}").env("PYTHONPATH", bare.path()).run()?;

    let package = install(shell, &python, &wheel, &["--no-deps"])?;
    let _path = shell.push_env("PYTHONPATH", package.path());
    cmd!(shell, "{python} -m pytest --quiet").run()?;
    cmd!(shell, "{python} -m mypy.stubtest --mypy-config-file pyproject.toml connect4_rs._native")
        .run()?;
    Ok(())
}

fn install(shell: &Shell, python: &Path, wheel: &Path, flags: &[&str]) -> Result<xshell::TempDir> {
    let folder = shell.create_temp_dir()?;
    cmd!(shell, "{python} -m pip install --quiet --no-compile {flags...} {wheel} --target")
        .arg(folder.path())
        .run()?;
    Ok(folder)
}
