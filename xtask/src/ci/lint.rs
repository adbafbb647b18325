//! Formatters, linters and type checkers for the workspace, the workflows and every Python file.

use anyhow::Result;
use xshell::cmd;

use super::Context;
use crate::tools;

pub fn check(&Context { shell, .. }: &Context) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets -- -D warnings").run()?;
    for features in ["", "alloc"] {
        cmd!(shell, "cargo clippy --locked --package connect4-engine --no-default-features --features={features} -- -D warnings").run()?;
    }
    for outside in ["fuzz", "xtask/peers/connect-four-ai"] {
        let (manifest, target) =
            (format!("--manifest-path={outside}/Cargo.toml"), tools::target_dir());
        cmd!(shell, "cargo fmt {manifest} --check").run()?;
        cmd!(shell, "cargo clippy --locked {manifest} --target-dir {target} -- -D warnings")
            .run()?;
    }
    cmd!(shell, "cargo doc --locked --no-deps --lib").env("RUSTDOCFLAGS", "-D warnings").run()?;

    let actionlint = tools::conda(shell, "actionlint", &["actionlint"])?.join("actionlint");
    cmd!(shell, "{actionlint}").run()?;

    let python = tools::python(shell, "lint", &["ruff==0.17.8", "mypy==2.5.0"])?;
    cmd!(shell, "{python} -m ruff format --check").run()?;
    cmd!(shell, "{python} -m ruff check").run()?;
    // The Python step checks these, with the packages that they import.
    let elsewhere = super::python::SOURCES.map(|path| format!(":!{path}"));
    let scripts = cmd!(shell, "git ls-files *.py :!*/tests/* {elsewhere...}").read()?;
    let scripts = scripts.lines();
    cmd!(shell, "{python} -m mypy --strict --ignore-missing-imports {scripts...}").run()?;
    Ok(())
}
