//! The Python package for this system and every supported Python, with the program.

use std::env::consts::OS;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use super::{VERSION, linux, macos, notices, old_glibc, windows};
use crate::tools;

const TOOLS: [&str; 2] = ["maturin==1.16.0", "wheel==0.48.0"];

pub fn build(shell: &Shell, out: &Path) -> Result<PathBuf> {
    let program = match OS {
        "linux" => linux::program(shell)?,
        "macos" => macos::program(shell)?,
        "windows" => windows::program(shell)?,
        _ => bail!("there is no wheel for {OS}: run `pip install .`"),
    };
    let (python, library) = (packer(shell)?, without_program(shell)?);
    let folder = shell.create_temp_dir()?;
    cmd!(shell, "{python} -m wheel unpack {library} --dest").arg(folder.path()).run()?;

    let name = format!("connect4_rs-{VERSION}");
    let contents = folder.path().join(&name);
    // An installer puts these beside the environment's `python`.
    shell.copy_file(program, shell.create_dir(contents.join(format!("{name}.data/scripts")))?)?;
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    let licences = contents.join(format!("{name}.dist-info/licenses"));
    notices::write(shell, &["connect4", "connect4-python"], &host, &licences)?;

    cmd!(shell, "{python} -m wheel pack {contents} --dest-dir {out}").run()?;
    Ok(out.join(library.file_name().context("a wheel is a file")?))
}

/// Builds a wheel of the package alone, and gives its path.
pub fn without_program(shell: &Shell) -> Result<PathBuf> {
    let (python, folder) = (packer(shell)?, tools::target_dir().join("wheel"));
    shell.remove_path(&folder)?;
    let mut build =
        cmd!(shell, "{python} -m maturin build --release --interpreter {python} --out {folder}");
    if cfg!(target_os = "linux") {
        build = old_glibc::linking(shell, build)?.args(["--compatibility", old_glibc::MANYLINUX]);
    }
    build.run()?;
    shell.read_dir(&folder)?.pop().context("maturin made no wheel")
}

fn packer(shell: &Shell) -> Result<PathBuf> {
    tools::python(shell, "wheel", &TOOLS)
}
