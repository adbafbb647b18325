//! The wheel, on the oldest and the newest Python, and as a tool of uv's.

use std::env;
use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use xshell::{Shell, cmd};

use super::linux::OldGlibc;
use super::program;
use crate::ci::Context;
use crate::ci::python::BARE_TEST;
use crate::dist::{VERSION, notices, old_glibc};
use crate::tools;

const PYTHONS: [&str; 2] = ["3.10", "3.15"];
const NAMESAKE_TEST: &str = "crates/python/tests/beside_a_namesake.py";
/// Only the Python of the wheel's own environment can run this bot.
const BOT: &str = "import connect4_rs

def agent(seen, _):
    return connect4_rs.Game.from_grid(seen.board).legal_columns[0]
";

pub fn check(context: &Context) -> Result<()> {
    let shell = context.shell;
    let glibc = OldGlibc::install(shell)?;
    let uvx = tools::python(shell, "uv", &["uv==0.14.0"])?.with_file_name("uvx");
    super::as_user(context, "wheel", |user, wheel| {
        let name = wheel.file_name().context("a wheel is a file")?.to_string_lossy();
        let is_general = name.contains("-cp310-abi3-") && name.contains(old_glibc::MANYLINUX);
        ensure!(is_general, "{name} is not for every Python and for old distributions");
        user.write_file("bot.py", BOT)?;
        for version in PYTHONS {
            let package = format!("python={version}");
            let python = tools::conda(shell, &format!("python-{version}"), &[&package])?;
            let home = user.current_dir().join(version);
            cmd!(user, "{python}/python -m venv {home}").run()?;
            cmd!(user, "{home}/bin/pip install --quiet --no-compile --only-binary :all: {wheel}")
                .run()?;
            check_files(user, &home.join(format!("lib/python{version}/site-packages")), &glibc)?;
            check_activated(user, &home.join("bin"))?;
        }
        let tool = cmd!(user, "{uvx} --quiet --no-cache --no-python-downloads --from {wheel}");
        program::check_no_forfeits(
            tool.args("connect4 tournament bot.py random --games=2".split(' ')),
        )
    })
}

fn check_files(user: &Shell, packages: &Path, glibc: &OldGlibc) -> Result<()> {
    let licences = packages.join(format!("connect4_rs-{VERSION}.dist-info/licenses"));
    let others = user.read_file(licences.join(notices::THIRD_PARTY))?;
    let is_named = |name| others.contains(&format!("\n{name} v"));
    ensure!(is_named("clap") && is_named("pyo3"), "the licences of some crates are missing");
    glibc.check_suffices(user, &packages.join("connect4_rs/_native.abi3.so"))
}

fn check_activated(user: &Shell, bin: &Path) -> Result<()> {
    let others = user.var_os("PATH").unwrap_or_default();
    let path = env::join_paths([bin.to_owned()].into_iter().chain(env::split_paths(&others)))?;
    let _activated = user.push_env("PATH", path);
    for test in [BARE_TEST, NAMESAKE_TEST] {
        cmd!(user, "python").arg(tools::root().join(test)).run()?;
    }
    program::check(user, || cmd!(user, "connect4"))?;
    program::check_no_forfeits(cmd!(
        user,
        "connect4 tournament bot.py random --games=2 --sandbox=on"
    ))
}
