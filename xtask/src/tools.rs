//! The programs that tasks run, and where they are kept.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;
use walkdir::WalkDir;
use xshell::{Shell, cmd};

/// The top of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies inside the repository")
}

/// Cargo's output folder.
pub fn target_dir() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// A folder outside the checkout for tools that take long to install.
pub fn cache_dir() -> Result<PathBuf> {
    let base = env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .context("neither XDG_CACHE_HOME nor a home folder is set")?;
    Ok(base.join("connect4-xtask"))
}

/// The paths of the files under `folder`, from there, in order and with `/` between their parts.
pub fn files_in(folder: &Path) -> Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(folder)?.to_string_lossy();
            files.push(path.replace(std::path::MAIN_SEPARATOR, "/"));
        }
    }
    Ok(files)
}

/// Copies the files under `from` into `to`, beside any that are there.
pub fn copy_folder(shell: &Shell, from: &Path, to: &Path) -> Result<()> {
    for file in files_in(from)? {
        shell.write_file(to.join(&file), shell.read_binary_file(from.join(&file))?)?;
    }
    Ok(())
}

/// Builds the ordinary release binary, and gives its path.
pub fn release_binary(shell: &Shell) -> Result<PathBuf> {
    cmd!(shell, "cargo build --release --locked --package connect4").run()?;
    Ok(target_dir().join("release").join(format!("connect4{}", env::consts::EXE_SUFFIX)))
}

pub struct Package {
    pub name: String,
    /// Whether cargo takes it when no package is named.
    pub is_default: bool,
}

/// The packages of the workspace that may go to a registry.
pub fn published_packages(shell: &Shell) -> Result<Vec<Package>> {
    let workspace: Value =
        cmd!(shell, "cargo metadata --format-version=1 --no-deps").read()?.parse()?;
    let list =
        |key: &str| workspace[key].as_array().with_context(|| format!("cargo lists no {key}"));
    let defaults = list("workspace_default_members")?;
    let published = list("packages")?.iter().filter(|package| package["publish"].is_null());
    let package = |package: &Value| {
        let name = package["name"].as_str().context("a package has no name")?.to_owned();
        Ok(Package { name, is_default: defaults.contains(&package["id"]) })
    };
    published.map(package).collect()
}

/// The interpreter of the virtual environment `name`, with `packages` installed from PyPI.
pub fn python(shell: &Shell, name: &str, packages: &[&str]) -> Result<PathBuf> {
    let home = cache_dir()?.join(format!("venv-{name}"));
    let python = home.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    if !python.exists() {
        let system = if cfg!(windows) { "python" } else { "python3" };
        cmd!(shell, "{system} -m venv --clear {home}").run()?;
    }
    install_once(shell, &home, packages, || {
        Ok(cmd!(shell, "{python} -m pip install --quiet --no-compile {packages...}").run()?)
    })?;
    Ok(python)
}

/// The folder of the web crate, with the npm packages that check and test it installed.
pub fn web_with_packages(shell: &Shell) -> Result<PathBuf> {
    let web = root().join("crates/web");
    let _in_web = shell.push_dir(&web);
    cmd!(shell, "npm ci --no-audit --no-fund").run()?;
    Ok(web)
}

/// The folder of programs of the environment `name`, with `packages` installed from conda-forge.
pub fn conda(shell: &Shell, name: &str, packages: &[&str]) -> Result<PathBuf> {
    let home = cache_dir()?.join(name);
    install_once(shell, &home, packages, || {
        shell.remove_path(&home)?;
        let create =
            cmd!(shell, "micromamba create --quiet --yes --prefix {home} --channel conda-forge");
        Ok(create.args(packages).run()?)
    })?;
    Ok(home.join("bin"))
}

/// Calls `install`, unless a receipt in `home` says that these were the last packages installed.
fn install_once(
    shell: &Shell,
    home: &Path,
    packages: &[&str],
    install: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let (receipt, list) = (home.join("packages.txt"), packages.join("\n"));
    if shell.read_file(&receipt).ok().as_ref() != Some(&list) {
        shell.remove_path(&receipt)?;
        install()?;
        shell.write_file(receipt, list)?;
    }
    Ok(())
}
