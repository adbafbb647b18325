//! The program for Linux, on the oldest glibc that it is built for.

use std::env::consts::ARCH;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use super::program;
use crate::ci::Context;
use crate::dist::{VERSION, notices, old_glibc};
use crate::tools;

pub fn check(context: &Context) -> Result<()> {
    let glibc = OldGlibc::install(context.shell)?;
    super::as_user(context, "linux", |user, archive| {
        cmd!(user, "tar -xzf {archive}").run()?;
        let folder = user.current_dir().join(format!("connect4-{VERSION}-linux-{ARCH}"));
        let others = user.read_file(folder.join(notices::THIRD_PARTY))?;
        ensure!(others.contains("\nclap v"), "the licences of the program's crates are missing");

        let binary = folder.join("connect4");
        let version = cmd!(user, "{binary} --version").read()?;
        ensure!(version.contains(VERSION), "the program is {version}");
        glibc.check_suffices(user, &binary)?;
        program::check(user, || glibc.loader(user).arg(&binary))
    })
}

/// The real libraries of CentOS 7, as conda-forge packs them.
pub struct OldGlibc {
    libraries: PathBuf,
}

impl OldGlibc {
    pub fn install(shell: &Shell) -> Result<Self> {
        let package = format!("sysroot_linux-{}={}", ARCH.replace("x86_", ""), old_glibc::VERSION);
        let bin = tools::conda(shell, "old-glibc", &[&package])?;
        let root = bin.with_file_name(format!("{ARCH}-conda-linux-gnu"));
        Ok(Self { libraries: root.join("sysroot/lib64") })
    }

    /// Runs the program that is added to it on these libraries.
    fn loader<'s>(&self, shell: &'s Shell) -> Cmd<'s> {
        let loader = self.libraries.join(format!("ld-{}.so", old_glibc::VERSION));
        shell.cmd(loader).arg("--library-path").arg(&self.libraries)
    }

    /// Fails if a program or a library needs a later version, or a library from anywhere else.
    pub fn check_suffices(&self, shell: &Shell, file: &Path) -> Result<()> {
        let output = self.loader(shell).arg("--list").arg(file).output()?;
        let list = String::from_utf8([output.stdout, output.stderr].concat())?;
        let home = self.libraries.to_string_lossy();
        let is_old = |line: &str| line.contains(&*home) || line.contains("linux-vdso");
        // The loader succeeds even where a version is missing.
        let suffices = list.lines().all(is_old) && !list.contains("not found");
        ensure!(suffices, "{} needs:\n{list}", file.display());
        Ok(())
    }
}
