//! Zip and tar archives, unpacked within limits. Only plain files are written, so no link can lead
//! a later one out of the folder.

mod allowance;
mod tar_stream;
mod target;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;

use connect4_engine::Host;
use flate2::read::MultiGzDecoder;

pub use self::allowance::Allowance;
use self::tar_stream::{LONGEST_RECORD, TarStream};
use self::target::Target;

const ENDINGS: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];

/// Why an archive was not unpacked.
#[derive(Debug)]
pub(crate) enum Trouble {
    /// It is damaged or too large. What was handed in beside it may still be used.
    Unusable(String),
    /// No honest tool made it, or this machine has failed, so the rest must not be marked either.
    Fatal(String),
}

/// The name of an archive without its ending, or `None` for any other file.
pub(crate) fn stem(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy();
    let ending = ENDINGS.iter().find(|ending| name.to_ascii_lowercase().ends_with(**ending))?;
    Some(name[..name.len() - ending.len()].to_owned())
}

/// Gives a note on each member that is left out.
pub fn unpack(
    archive: &Path,
    folder: &Path,
    allowance: &mut Allowance,
    host: &dyn Host,
) -> Result<Vec<String>, String> {
    extract(archive, folder, allowance, host)
        .map_err(|(Trouble::Unusable(cause) | Trouble::Fatal(cause))| cause)
}

/// The same as [`unpack`], for a caller that can do without the archive.
pub(crate) fn extract(
    archive: &Path,
    folder: &Path,
    allowance: &mut Allowance,
    host: &dyn Host,
) -> Result<Vec<String>, Trouble> {
    let mut target = Target::new(folder, allowance, host);
    let file = File::open(archive).map(BufReader::new).map_err(machine_fault)?;
    match archive.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("tar") => take_tar(file, &mut target)?,
        Some("gz" | "tgz") => take_tar(MultiGzDecoder::new(file), &mut target)?,
        _ => take_zip(file, &mut target)?,
    }
    Ok(target.notes)
}

fn take_zip(file: BufReader<File>, target: &mut Target) -> Result<(), Trouble> {
    let mut zip = zip::ZipArchive::new(file).map_err(unreadable)?;
    for index in 0..zip.len() {
        let member = zip.by_index(index).map_err(unreadable)?;
        if !member.is_dir() {
            let name = member.name().map_err(unreadable)?.into_owned();
            target.take(&name, !member.is_symlink(), member.size(), member)?;
        }
    }
    Ok(())
}

fn take_tar(input: impl Read, target: &mut Target) -> Result<(), Trouble> {
    let readable = Cell::new(LONGEST_RECORD);
    let mut tar = tar::Archive::new(TarStream::new(input, target.allowance.tar_bytes, &readable));
    let taken = take_members(&mut tar, &readable, target);
    target.allowance.tar_bytes = tar.into_inner().bytes_left();
    taken
}

fn take_members(
    tar: &mut tar::Archive<TarStream<impl Read>>,
    readable: &Cell<u64>,
    target: &mut Target,
) -> Result<(), Trouble> {
    let too_long = || {
        format!(
            "it is over the limit of {} MB for a member's name and attributes",
            LONGEST_RECORD >> 20
        )
    };
    for member in tar.entries_with_seek().map_err(unreadable)? {
        let member = member.map_err(|error| match readable.get() {
            0 => Trouble::Fatal(too_long()),
            _ => unreadable(error),
        })?;
        let kind = member.header().entry_type();
        if !kind.is_dir() && !kind.is_pax_global_extensions() {
            let name = String::from_utf8_lossy(&member.path_bytes()).into_owned();
            readable.set(u64::MAX);
            target.take(&name, kind.is_file(), member.size(), member)?;
        }
        readable.set(LONGEST_RECORD);
    }
    Ok(())
}

/// Any file may be a script that a build runs. Its mode cannot tell, since uploads and zips from
/// Windows have none, so all are runnable.
pub(crate) fn create(path: &Path) -> io::Result<File> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
    options.write(true).create(true).truncate(true).open(path)
}

fn unreadable(cause: impl Display) -> Trouble {
    Trouble::Unusable(format!("it cannot be unpacked: {cause}"))
}

fn machine_fault(error: io::Error) -> Trouble {
    Trouble::Fatal(format!("it cannot be unpacked: {error}"))
}
