//! Zip and tar archives, unpacked within limits. Only plain files are written, so no link can lead
//! a later one out of the folder.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use connect4_engine::Host;
use flate2::read::MultiGzDecoder;

use crate::files::is_clutter;

const ENDINGS: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];

/// What may still be unpacked.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    bytes: u64,
    files: u64,
    whole: (u64, u64),
}

impl Allowance {
    pub const SUBMISSION: Self = Self::of(500 << 20, 10_000);
    pub const CLASS: Self = Self::of(10_000 << 20, 500_000);

    pub const fn of(bytes: u64, files: u64) -> Self {
        Self { bytes, files, whole: (bytes, files) }
    }

    /// Takes out one file of this length.
    pub(crate) fn spend(&mut self, length: u64) -> Result<(), String> {
        let (bytes, files) = self.whole;
        let too_large = || format!("it is over the limit of {} MB", bytes >> 20);
        let too_many = || format!("it is over the limit of {files} files");
        self.bytes = self.bytes.checked_sub(length).ok_or_else(too_large)?;
        self.files = self.files.checked_sub(1).ok_or_else(too_many)?;
        Ok(())
    }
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
    let mut target = Target { folder, allowance, host, notes: Vec::new() };
    let file = File::open(archive).map(BufReader::new).map_err(unreadable)?;
    match archive.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("tar") => target.take_tar(file)?,
        Some("gz" | "tgz") => target.take_tar(MultiGzDecoder::new(file))?,
        _ => target.take_zip(file)?,
    }
    Ok(target.notes)
}

struct Target<'a> {
    folder: &'a Path,
    allowance: &'a mut Allowance,
    host: &'a dyn Host,
    notes: Vec<String>,
}

impl Target<'_> {
    fn take_zip(&mut self, file: BufReader<File>) -> Result<(), String> {
        let mut zip = zip::ZipArchive::new(file).map_err(unreadable)?;
        for index in 0..zip.len() {
            let member = zip.by_index(index).map_err(unreadable)?;
            if !member.is_dir() {
                let name = member.name().map_err(unreadable)?.into_owned();
                self.take(&name, !member.is_symlink(), member.size(), member)?;
            }
        }
        Ok(())
    }

    fn take_tar(&mut self, input: impl Read) -> Result<(), String> {
        // The library reads a member's long name into memory, however long it claims to be.
        let most = 2 * self.allowance.bytes + 2048 * self.allowance.files;
        for member in tar::Archive::new(input.take(most)).entries().map_err(unreadable)? {
            let member = member.map_err(unreadable)?;
            let kind = member.header().entry_type();
            if !kind.is_dir() && !kind.is_pax_global_extensions() {
                let name = String::from_utf8_lossy(&member.path_bytes()).into_owned();
                self.take(&name, kind.is_file(), member.size(), member)?;
            }
        }
        Ok(())
    }

    fn take(
        &mut self,
        name: &str,
        is_plain: bool,
        length: u64,
        data: impl Read,
    ) -> Result<(), String> {
        if self.host.should_stop() {
            return Err("it was interrupted".to_owned());
        }
        let path = inner_path(name);
        if path.as_ref().is_some_and(|path| path.iter().any(is_clutter)) {
            return Ok(());
        }
        self.allowance.spend(length)?;
        let created = match path {
            None => Err("its path leads out of the archive".to_owned()),
            Some(_) if !is_plain => Err("it is a link or a device".to_owned()),
            Some(path) => create(&self.folder.join(path)).map_err(|error| error.to_string()),
        };
        match created {
            Ok(mut file) => {
                let copied = io::copy(&mut data.take(length), &mut file).map_err(unreadable)?;
                (copied == length).then_some(()).ok_or_else(|| unreadable("it is cut short"))
            }
            Err(cause) => {
                self.notes.push(format!("{name:.200} is left out: {cause}."));
                Ok(())
            }
        }
    }
}

/// Windows writes a backslash between folders, and reads a colon as the mark of a drive.
fn inner_path(name: &str) -> Option<PathBuf> {
    let parts = || name.split(['/', '\\']).filter(|part| !["", "."].contains(part));
    let leads_out = |part: &str| part == ".." || cfg!(windows) && part.contains(':');
    (!name.starts_with(['/', '\\']) && !parts().any(leads_out)).then(|| parts().collect())
}

pub(crate) fn create(path: &Path) -> io::Result<File> {
    path.parent().map(fs::create_dir_all).transpose()?;
    File::create(path)
}

fn unreadable(cause: impl std::fmt::Display) -> String {
    format!("it cannot be unpacked: {cause}")
}
