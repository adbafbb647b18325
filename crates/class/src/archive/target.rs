//! The folder into which an archive's members are written.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::iter;
use std::path::{Path, PathBuf};

use connect4_engine::Host;

use super::{Allowance, Trouble, create, machine_fault, unreadable};
use crate::files::{DEEPEST, LONGEST_PATH, check_path, is_clutter};

/// How many folders of a class's archive may lie above a student's files.
const MOST_WRAPPERS: usize = 8;
const TOO_MANY_PARTS: usize = MOST_WRAPPERS + DEEPEST + 2;
/// The longest name of one file or folder that file systems take.
const LONGEST_NAME: usize = 255;

pub struct Target<'a> {
    folder: &'a Path,
    pub allowance: &'a mut Allowance,
    host: &'a dyn Host,
    counted_folders: HashSet<PathBuf>,
    pub notes: Vec<String>,
}

impl<'a> Target<'a> {
    pub fn new(folder: &'a Path, allowance: &'a mut Allowance, host: &'a dyn Host) -> Self {
        Self { folder, allowance, host, counted_folders: HashSet::new(), notes: Vec::new() }
    }

    pub fn take(
        &mut self,
        name: &str,
        is_plain: bool,
        length: u64,
        data: impl Read,
    ) -> Result<(), Trouble> {
        if self.host.should_stop() {
            return Err(Trouble::Fatal("it was interrupted".to_owned()));
        }
        let path = inner_path(name);
        if let Some(path) = &path {
            if path.iter().any(is_clutter) {
                return Ok(());
            } else if !self.allowance.is_shared {
                check_path(path).map_err(Trouble::Fatal)?;
            } else if fits_no_submission(path) {
                self.allowance.spend(0).map_err(Trouble::Unusable)?;
                match too_deep_token(path) {
                    Some(token) => drop(self.create(name, &token)?),
                    None => self.leave_out(name, "its name is too long"),
                }
                return Ok(());
            }
        }
        self.allowance.spend(length).map_err(Trouble::Unusable)?;
        match path {
            None => self.leave_out(name, "its path leads out of the archive"),
            Some(_) if !is_plain => self.leave_out(name, "it is a link or a device"),
            Some(path) => {
                if let Some(file) = self.create(name, &path)? {
                    fill(file, length, data)?;
                }
            }
        }
        Ok(())
    }

    /// Gives no file, but a note, if this system cannot have one of that name.
    fn create(&mut self, name: &str, path: &Path) -> Result<Option<File>, Trouble> {
        for folder in path.ancestors().skip(1).filter(|folder| *folder != "") {
            if !self.counted_folders.insert(folder.to_owned()) {
                break;
            }
            self.allowance.spend_folder().map_err(Trouble::Unusable)?;
        }
        match create(&self.folder.join(path)) {
            Ok(file) => Ok(Some(file)),
            Err(error) if is_fault_of_name(&error) => {
                self.leave_out(name, &error.to_string());
                Ok(None)
            }
            Err(error) => Err(machine_fault(error)),
        }
    }

    fn leave_out(&mut self, name: &str, cause: &str) {
        self.notes.push(format!("{name:.200} is left out: {cause}."));
    }
}

/// Unlike `io::copy`, this tells a damaged archive from a full disk.
fn fill(mut file: File, length: u64, data: impl Read) -> Result<(), Trouble> {
    let (mut data, mut buffer) = (data.take(length), [0; 1 << 15]);
    while data.limit() > 0 {
        match data.read(&mut buffer).map_err(unreadable)? {
            0 => return Err(unreadable("it is cut short")),
            read => file.write_all(&buffer[..read]).map_err(machine_fault)?,
        }
    }
    Ok(())
}

/// Windows writes a backslash between folders, and reads a colon as the mark of a drive.
fn inner_path(name: &str) -> Option<PathBuf> {
    let parts = || name.split(['/', '\\']).filter(|part| !["", "."].contains(part));
    let leads_out = |part: &str| part == ".." || cfg!(windows) && part.contains(':');
    (!name.starts_with(['/', '\\']) && !parts().any(leads_out)).then(|| parts().collect())
}

fn fits_no_submission(path: &Path) -> bool {
    path.iter().count() >= TOO_MANY_PARTS || path.as_os_str().len() > 2 * LONGEST_PATH
}

/// Whose member this is cannot be told yet. So an empty file takes its place, just deep enough to
/// have the submission refused that it turns out to lie in.
fn too_deep_token(path: &Path) -> Option<PathBuf> {
    let start = path.iter().take(MOST_WRAPPERS).take_while(|part| part.len() <= LONGEST_NAME);
    let is_anybodys = start.clone().next().is_some();
    is_anybodys
        .then(|| start.chain(iter::repeat(OsStr::new("deep"))).take(TOO_MANY_PARTS).collect())
}

fn is_fault_of_name(error: &io::Error) -> bool {
    /// What macOS says to a character that it does not know.
    const ILLEGAL_SEQUENCE: i32 = 92;
    match error.kind() {
        ErrorKind::AlreadyExists
        | ErrorKind::InvalidFilename
        | ErrorKind::InvalidInput
        | ErrorKind::IsADirectory
        | ErrorKind::NotADirectory => true,
        // This is how Windows says that a folder or a device has the name.
        ErrorKind::NotFound | ErrorKind::PermissionDenied => cfg!(windows),
        _ => cfg!(target_os = "macos") && error.raw_os_error() == Some(ILLEGAL_SEQUENCE),
    }
}
