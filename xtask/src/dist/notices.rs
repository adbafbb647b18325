//! The licences that go with a download: ours, and those of the crates that are compiled into it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::tools;

pub const THIRD_PARTY: &str = "THIRD-PARTY.txt";
const OURS: [&str; 2] = ["LICENSE-MIT", "LICENSE-APACHE"];
const NOTICE_NAMES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];

/// Writes into `folder` the licences for a build of `packages` for `target`.
pub fn write(shell: &Shell, packages: &[&str], target: &str, folder: &Path) -> Result<()> {
    for name in OURS {
        shell.copy_file(tools::root().join(name), folder.join(name))?;
    }
    Ok(shell.write_file(folder.join(THIRD_PARTY), third_party(shell, packages, target)?)?)
}

fn third_party(shell: &Shell, packages: &[&str], target: &str) -> Result<String> {
    let _at_root = shell.push_dir(tools::root());
    let tree = cmd!(shell, "cargo tree --locked --edges=normal,no-proc-macro --prefix=none")
        .args(["--no-dedupe", "--target", target])
        .args(packages.iter().map(|name| format!("--package={name}")))
        .read()?;
    let linked: BTreeSet<_> = tree.lines().collect();
    let metadata: Value =
        cmd!(shell, "cargo metadata --locked --format-version=1 --filter-platform {target}")
            .read()?
            .parse()?;

    let mut notice = String::from(
        "connect4 contains Rust's standard library (MIT OR Apache-2.0) and these crates.\n\n",
    );
    let mut crates_by_text = BTreeMap::<_, Vec<_>>::new();
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        // The lines of our own crates end in a path, so they do not match.
        let name = format!("{} v{}", field("name"), field("version"));
        if linked.contains(name.as_str()) {
            notice += &format!("{name}, under {}: {}\n", field("license"), field("repository"));
            let folder = Path::new(field("manifest_path")).parent().context("no crate's folder")?;
            for file in tools::files_in(folder)?.iter().filter(|file| is_notice(file)) {
                let text = shell.read_file(folder.join(file))?.trim().to_owned();
                crates_by_text.entry(text).or_default().push(name.clone());
            }
        }
    }
    for (text, crates) in crates_by_text {
        notice += &format!("\n{}\nFrom {}:\n\n{text}\n", "=".repeat(80), crates.join(", "));
    }
    Ok(notice)
}

fn is_notice(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_uppercase();
    NOTICE_NAMES.iter().any(|start| name.starts_with(start)) && !name.ends_with(".RS")
}
