//! Packs a folder. An archive unpacks into one folder, which has the archive's name.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::tools;

/// Writes `NAME.tar.gz` into `out`, and keeps the right to run a program.
pub fn tar(folder: &Path, name: &str, out: &Path) -> Result<PathBuf> {
    let path = out.join(format!("{name}.tar.gz"));
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(&path)?, Compression::best()));
    archive.mode(tar::HeaderMode::Deterministic);
    for file in tools::files_in(folder)? {
        archive.append_path_with_name(folder.join(&file), format!("{name}/{file}"))?;
    }
    archive.into_inner()?.finish()?;
    Ok(path)
}

/// Writes `NAME.zip` into `out`.
pub fn zip(folder: &Path, name: &str, out: &Path) -> Result<PathBuf> {
    let path = out.join(format!("{name}.zip"));
    let mut archive = ZipWriter::new(File::create(&path)?);
    for file in tools::files_in(folder)? {
        archive.start_file(format!("{name}/{file}"), SimpleFileOptions::default())?;
        io::copy(&mut File::open(folder.join(file))?, &mut archive)?;
    }
    archive.finish()?;
    Ok(path)
}
