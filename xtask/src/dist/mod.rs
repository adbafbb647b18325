//! The files of a release.

mod archive;
pub mod linux;
mod macos;
pub mod notices;
pub mod npm;
pub mod old_glibc;
mod site;
mod unix;
pub mod wheel;
pub mod windows;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use sha2::{Digest, Sha256};
use xshell::Shell;

use crate::tools;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
const CHECKSUMS: &str = "SHA256SUMS";

/// Build the files of a release, with their checksums
#[derive(clap::Args)]
pub struct Args {
    /// What to build
    #[arg(value_name = "PART", default_values = ["linux", "windows", "wheel", "npm", "site"])]
    parts: Vec<Part>,
    /// The folder to write to [default: target/dist]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Part {
    /// The program for Linux
    Linux,
    /// The program for Windows
    Windows,
    /// The program for macOS, which only a Mac can build
    Macos,
    /// The Python package for this system, with the program
    Wheel,
    /// The npm package
    Npm,
    /// The static site
    Site,
}

impl Part {
    /// Writes the part's one file into the folder `out`, and gives its path.
    pub fn build(self, shell: &Shell, out: &Path) -> Result<PathBuf> {
        match self {
            Self::Linux => linux::build(shell, out),
            Self::Windows => windows::build(shell, out),
            Self::Macos => macos::build(shell, out),
            Self::Wheel => wheel::build(shell, out),
            Self::Npm => npm::build(shell, out),
            Self::Site => site::build(shell, out),
        }
    }
}

pub fn run(shell: &Shell, Args { parts, out }: Args) -> Result<()> {
    let out = std::path::absolute(out.unwrap_or_else(|| tools::target_dir().join("dist")))?;
    shell.create_dir(&out)?;
    for part in parts {
        let file = part.build(shell, &out)?;
        record_checksum(shell, &file)?;
        println!("Built {}", file.display());
    }
    Ok(())
}

/// Lists `file` as `sha256sum` would, beside the parts that other runs have left in its folder.
fn record_checksum(shell: &Shell, file: &Path) -> Result<()> {
    let name = file.file_name().context("a part is a file")?.to_string_lossy();
    let list = file.with_file_name(CHECKSUMS);
    let earlier = if list.exists() { shell.read_file(&list)? } else { String::new() };
    let is_other = |own: &str| own != name && file.with_file_name(own).exists();
    let others =
        earlier.lines().filter(|line| line.split_once("  ").is_some_and(|(_, own)| is_other(own)));
    let digest = base16ct::lower::encode_string(&Sha256::digest(fs::read(file)?));
    let lines: String = others.map(|line| format!("{line}\n")).collect();
    Ok(shell.write_file(list, format!("{lines}{digest}  {name}\n"))?)
}
